from unittest.mock import Mock

import ifaddr
import pytest

from eigenpaper.errors import UserError
from eigenpaper.web import network


def test_a_port_in_use_gets_a_sentence():
    with network.listening(0, lan=False) as first:
        host, port = first.getsockname()
        assert host == "127.0.0.1"
        with pytest.raises(UserError, match=f"Port {port} is in use"):
            network.listening(port, lan=False)


def test_the_wifi_comes_first_and_gets_a_code(client, site, monkeypatch):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
        for name, ip in {
            "lo": "127.0.0.1",
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
            "Bluetooth": "169.254.3.4",
            "en1": ("fe80::1", 0, 0),
            "Intel Wi-Fi 6": "192.168.1.5",
        }.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.class_addresses(80) == ["http://192.168.1.5:80/", "http://192.168.56.1:80/"]
    assert "192.168.1.5" not in client.get("/teacher/").text
    site.lan = True
    assert 'alt="QR code for http://192.168.1.5:80/"' in client.get("/teacher/").text


def test_a_port_is_in_use_even_where_the_system_would_share_it(monkeypatch):
    with network.listening(0, lan=False) as first:
        monkeypatch.setattr(network.socket, "create_server", lambda address: "bound all the same")
        with pytest.raises(UserError, match="is in use"):
            network.listening(first.getsockname()[1], lan=True)


@pytest.mark.parametrize(("ceiling", "allowed", "connections"), [(-1, 1024, 480), (256, 256, 96)])
def test_connections_fit_the_limit_on_open_files(monkeypatch, ceiling, allowed, connections):
    resource = pytest.importorskip("resource")
    seen = {}
    monkeypatch.setattr(resource, "getrlimit", lambda kind: (256, ceiling))
    monkeypatch.setattr(resource, "setrlimit", lambda kind, limits: seen.update(limits=limits))
    server = Mock(spec=network.BaseWSGIServer)
    monkeypatch.setattr(network, "create_server", lambda app, **given: seen.update(given) or server)
    network.run(None, None)
    assert (seen["limits"], seen["connection_limit"]) == ((allowed, ceiling), connections)
