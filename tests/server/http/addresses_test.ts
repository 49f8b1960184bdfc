import assert from "node:assert/strict";
import { localUrl, networkUrls } from "../../../server/http/addresses.ts";

const INTERFACES = [
  ["lo", "IPv4", "127.0.0.1"],
  ["docker0", "IPv4", "172.17.0.1"],
  ["eth0", "IPv4", "169.254.3.4"],
  ["wlan0", "IPv6", "fe80::1"],
  ["wlan0", "IPv4", "192.168.1.20"],
].map(([name, family, address]) => ({ name, family, address }));

Deno.test("networkUrls lists what a phone can reach, the likeliest first", () => {
  const urls = (host) => networkUrls(host, 80, INTERFACES);
  assert.deepEqual(urls("0.0.0.0"), ["http://192.168.1.20:80/", "http://172.17.0.1:80/"]);
  assert.deepEqual(urls("192.168.1.20"), ["http://192.168.1.20:80/"]);
  assert.deepEqual(["127.0.0.1", "localhost", "::1"].flatMap(urls), []);
});

Deno.test("networkUrls puts Wi-Fi and then a cable before virtual adapters, whatever their names", () => {
  const adapter = ([name, address, mac = "3c:58:c2:01:02:03", netmask = "255.255.255.0"]) => (
    { name, family: "IPv4", address, mac, netmask }
  );
  const virtual = [
    ["VMware Network Adapter VMnet8", "192.168.80.1", "00:50:56:c0:00:08"],
    ["VirtualBox Host-Only Network", "192.168.56.1", "0a:00:27:00:00:0c"],
    ["Ethernet 2", "192.168.57.2", "0a:00:27:00:00:11"],
    ["Tailscale", "100.101.102.103"],
    ["tailscale0", "100.101.102.104"],
    ["vEthernet (WSL)", "172.20.16.1", "00:15:5d:01:02:03"],
    ["ZeroTier One [8056c2e21c000001]", "10.147.17.5"],
    ["office", "10.8.0.2", "00:00:00:00:00:00", "255.255.255.255"],
    ["bridge100", "192.168.64.1"],
  ].map(adapter);
  const [wifi, cable] = [["Wi-Fi", "100.64.3.20"], ["Ethernet", "10.0.0.7"]].map(adapter);
  const first = (...more) => networkUrls("0.0.0.0", 80, [...virtual, ...more])[0];
  assert.equal(first(cable, wifi), "http://100.64.3.20:80/");
  assert.equal(first(cable), "http://10.0.0.7:80/");
  assert.equal(first(adapter(["Беспроводная сеть", "192.168.1.9"])), "http://192.168.1.9:80/");
  assert.equal(networkUrls("0.0.0.0", 80, virtual).length, virtual.length);
});

Deno.test("localUrl can be opened, for a wildcard and for IPv6", () => {
  assert.equal(localUrl("0.0.0.0", 80), "http://127.0.0.1:80/");
  assert.equal(localUrl("::1", 80), "http://[::1]:80/");
});
