"""Reading who is there from zeroconf's caches."""

from zeroconf import DNSCache

from mantis_p2p.lobby.presence import Stage
from mantis_p2p.net import limits, sightings
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.mdns import service_info

ANN = Advert(bytes(32), "kitchen", 2, False, Stage.GATHERING, ("Ann",))


def hear(cache, advert, at, ip="192.0.2.1", only=slice(None)):
    info = service_info(advert, 4700, [ip])
    records = [info.dns_pointer(), info.dns_service(), info.dns_text(), *info.dns_addresses()]
    for record in records:
        record.created = 1000 * at
    cache.async_add_records(records[only])


def test_the_newest_advert_and_address_count_whichever_cache_has_them():
    caches = [DNSCache(), DNSCache()]
    hear(caches[0], ANN, 10)
    hear(caches[0], ANN._replace(players=("Ann", "Bob")), 11)
    hear(caches[1], ANN._replace(seats=3), 12)
    hear(caches[0], ANN, 20, ip="192.0.2.9")
    seen = sightings.read(caches, 21)[ANN.instance]
    assert (seen.advert, seen.endpoints, seen.heard) == (ANN, [("192.0.2.9", 4700)], 20)
    sightings.forget(caches, ANN.instance)
    assert sightings.read(caches, 21) == {}


def test_an_answer_that_lacks_records_says_which_to_ask_for():
    hear(cache := DNSCache(), ANN, 10, only=slice(2))
    seen = sightings.read([cache], 11)[ANN.instance]
    assert seen.advert is None and seen.missing == (ANN.instance, f"{ANN.label}.local.")


def test_of_too_many_adverts_the_newest_are_kept():
    cache = DNSCache()
    adverts = [ANN._replace(table=str(number)) for number in range(limits.ADVERTS + 5)]
    for number, advert in enumerate(adverts):
        hear(cache, advert, 10 + number / 100)
    assert sightings.read([cache], 20).keys() == {advert.instance for advert in adverts[5:]}
