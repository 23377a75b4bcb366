// A random permutation on a full three-level fat tree in SimGrid, for bench/fast.
// Arguments: the radix, and the bytes of each flow. Prints the simulated seconds.
#include <algorithm>
#include <iostream>
#include <random>
#include <simgrid/s4u.hpp>
#include <string>
#include <vector>

namespace s4u = simgrid::s4u;

int main(int argc, char** argv) {
  s4u::Engine engine(&argc, argv);
  const unsigned radix = std::stoul(argv[1]);
  const unsigned long bytes = std::stoul(argv[2]);
  const unsigned half = radix / 2;
  const double edr_bytes_per_second = 12.5e9;
  const double hop_seconds = 450e-9;

  auto add_host = [](s4u::NetZone* zone, const std::vector<unsigned long>&, unsigned long id) {
    s4u::Host* host = zone->create_host("node" + std::to_string(id), 1e9)->seal();
    return std::make_pair(host->get_netpoint(), static_cast<simgrid::kernel::routing::NetPoint*>(nullptr));
  };
  s4u::create_fatTree_zone("fabric", nullptr, {3, {half, half, radix}, {1, half, half}, {1, 1, 1}},
                           {add_host, {}, {}}, edr_bytes_per_second, hop_seconds,
                           s4u::Link::SharingPolicy::SPLITDUPLEX)
      ->seal();

  std::vector<s4u::Host*> ring = engine.get_all_hosts();
  std::shuffle(ring.begin(), ring.end(), std::mt19937(1));
  s4u::Actor::create("driver", ring[0], [&] {
    std::vector<s4u::CommPtr> flows;
    for (size_t i = 0; i < ring.size(); i++) {
      flows.push_back(s4u::Comm::sendto_async(ring[i], ring[(i + 1) % ring.size()], bytes));
    }
    s4u::Comm::wait_all(flows);
  });
  engine.run();
  std::cout << s4u::Engine::get_clock() << '\n';
}
