"""zeroconf's sockets for one family of addresses.

IPv4 and IPv6 are kept apart, because macOS joins no IPv4 group on an IPv6 socket.
"""

from __future__ import annotations

import errno
import secrets
from collections.abc import Iterable

from zeroconf import (
    DNSCache,
    DNSOutgoing,
    DNSQuestion,
    DNSQuestionType,
    DNSRecord,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

from mantis_p2p.net.advert import SERVICE, Advert
from mantis_p2p.net.interfaces import Interfaces
from mantis_p2p.net.windows import portable_errno

_QUERY, _INTERNET, _POINTER, _ANY = 0, 1, 12, 255
_WHO_IS_THERE = DNSQuestion(SERVICE, _POINTER, _INTERNET)


def service_info(advert: Advert, port: int, addresses: list[str]) -> ServiceInfo:
    return ServiceInfo(
        SERVICE,
        advert.instance,
        port,
        properties=advert.properties(),
        server=f"{advert.label}.local.",
        parsed_addresses=addresses,
    )


class MdnsSockets:
    """A responder and a browser on port 5353, and a querier with a port of its own.

    The querier is answered by unicast: at once, in this very process, and also where port 5353 is
    taken or a firewall lets in nothing but replies.
    """

    def __init__(self, interfaces: Interfaces, listener: RecordUpdateListener | None) -> None:
        self._interfaces = interfaces
        self._listener = listener
        self._querier: AsyncZeroconf | None = None
        self._responder: AsyncZeroconf | None = None
        self._browser: AsyncServiceBrowser | None = None
        self.opened_on: list[str | int] = []
        self.port_taken = False

    @property
    def caches(self) -> list[DNSCache]:
        return [zeroconf.cache for zeroconf in self._zeroconfs]

    @property
    def _zeroconfs(self) -> list[Zeroconf]:
        return [each.zeroconf for each in (self._querier, self._responder) if each]

    async def open(self, on: list[str | int]) -> None:
        """`on` is IPv4 addresses, or IPv6 addresses or indexes. A failure leaves it closed."""
        await self.close()
        try:
            if on:
                self._querier = AsyncZeroconf(on, unicast=True)
                self._responder = self._open_responder(on)
            for zeroconf in self._zeroconfs:
                await zeroconf.async_wait_for_start()
        except (OSError, RuntimeError):
            await self.close()
            return
        for zeroconf in self._zeroconfs:
            for reader in zeroconf.engine.readers:
                self._interfaces.confine(reader.sock)
            if self._listener:
                zeroconf.async_add_listener(self._listener, None)
        self.opened_on = on

    def _open_responder(self, on: list[str | int]) -> AsyncZeroconf | None:
        try:
            return AsyncZeroconf(on)
        except OSError as error:
            # Windows says "access denied" if the port is held exclusively.
            if portable_errno(error) not in (errno.EADDRINUSE, errno.EACCES):
                raise
        self.port_taken = True
        return None

    async def close(self) -> None:
        self.opened_on, self.port_taken = [], False
        if browser := self._browser:
            self._browser = None
            await browser.async_cancel()
        for each in filter(None, (self._querier, self._responder)):
            # With nothing registered, closing does not spend a quarter of a second on goodbyes.
            each.zeroconf.generate_unregister_all_services()
            await each.async_close()
        self._querier = self._responder = None

    def browse(self) -> None:
        """What the browser hears reaches the listener, so it needs no handler of its own."""
        if self._responder:
            self._browser = AsyncServiceBrowser(
                self._responder.zeroconf,
                SERVICE,
                handlers=[lambda **_change: None],
                # An answer by unicast to a shared port might reach another program.
                question_type=DNSQuestionType.QM,
            )

    def ask(self, known: Iterable[DNSRecord], missing: Iterable[str], now: float) -> None:
        # A new id each time, or responders take the question for an echo of the last.
        query = DNSOutgoing(_QUERY, multicast=False, id_=1 + secrets.randbelow(65535))
        query.add_question(_WHO_IS_THERE)
        for name in missing:
            query.add_question(DNSQuestion(name, _ANY, _INTERNET))
        for record in known:
            query.add_answer_at_time(record, 1000 * now)
        if self._querier:
            self._querier.zeroconf.async_send(query)

    def was_asked(self, known: set[DNSRecord], since: float) -> bool:
        """Whether a question was heard that draws every answer that ours would."""
        if self._responder is None:
            return False
        history = self._responder.zeroconf.question_history
        return history.suppresses(_WHO_IS_THERE, 1000 * (since + 1), known)  # it looks back 1 s

    def answer_with(self, info: ServiceInfo) -> None:
        """There is no probing, which a name made from a key does not need."""
        if self._responder:
            self._responder.zeroconf.registry.async_update(info)

    def announce(self, info: ServiceInfo) -> None:
        if self._responder:
            zeroconf = self._responder.zeroconf
            zeroconf.async_send(zeroconf.generate_service_broadcast(info, None))

    def say_goodbye(self) -> None:
        if self._responder:
            zeroconf = self._responder.zeroconf
            if goodbye := zeroconf.generate_unregister_all_services():
                zeroconf.async_send(goodbye)
