"""TLS 1.3 with no authority: the handshake binds the channel to the players' keys instead."""

from __future__ import annotations

import ssl
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from mantis_p2p.storage.files import write_whole


class Listening(NamedTuple):
    context: ssl.SSLContext
    certificate: bytes


def dialling() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def listening(path: Path) -> Listening:
    """The standard library reads certificates only from files, so one is kept at `path`."""
    with suppress(OSError, ValueError):
        return _load(path)
    write_whole(path, _self_signed(), sync=False)
    return _load(path)


def _load(path: Path) -> Listening:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    context.load_cert_chain(path)
    text = path.read_text(encoding="ascii")
    return Listening(context, ssl.PEM_cert_to_DER_cert(text[text.index("-----BEGIN CERT") :]))


def _self_signed() -> bytes:
    # Measured at 20 ms, and needed only on the first launch.
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = Ed25519PrivateKey.generate()
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "mantis-p2p")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2020, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(9999, 12, 31, tzinfo=UTC),
    ).sign(key, None)
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return secret + certificate.public_bytes(Encoding.PEM)
