"""All that can fail in opening a table to the network, done before anything else starts."""

import socket
from typing import NamedTuple

from mantis_p2p.net.interfaces import Interfaces
from mantis_p2p.net.tls import Listening


class Listener(NamedTuple):
    interfaces: Interfaces
    server: socket.socket
    tls: Listening
    locked: bool
