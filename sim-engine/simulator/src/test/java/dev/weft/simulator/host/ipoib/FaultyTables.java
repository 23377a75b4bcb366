package dev.weft.simulator.host.ipoib;

import dev.weft.simulator.host.ipoib.wire.LinkAddress;

/** Endpoint tables with one of the faults of the driver in the field. */
enum FaultyTables {
  /** Groups go into the table by LID, and one that collides there is not entered at all. */
  GROUPS_BY_LID {
    @Override
    EndpointTables make(EndpointTables.Listener listener) {
      return new EndpointTables(listener) {
        @Override
        void add(Endpoint endpoint) {
          if (byLid.putIfAbsent(endpoint.lid, endpoint) == null) {
            super.add(endpoint);
          }
        }
      };
    }
  },

  /** The receive path stores the sender's queue pair, and only then is it compared. */
  UPDATE_BEFORE_COMPARING {
    @Override
    EndpointTables make(EndpointTables.Listener listener) {
      return new EndpointTables(listener) {
        @Override
        Endpoint senderByGid(LinkAddress address, int lid) {
          Endpoint known = byGid.get(address.gid());
          if (known != null && !known.address.equals(address)) {
            Endpoint overwritten = new Endpoint(address, known.lid);
            byGid.put(address.gid(), overwritten);
            byLid.put(known.lid, overwritten);
          }
          return super.senderByGid(address, lid);
        }
      };
    }
  },

  /** A LID stays with its first owner. */
  NO_EVICTION {
    @Override
    EndpointTables make(EndpointTables.Listener listener) {
      return new EndpointTables(listener) {
        @Override
        void evictOwner(int lid) {}

        @Override
        void add(Endpoint endpoint) {
          Endpoint owner = byLid.get(endpoint.lid);
          super.add(endpoint);
          if (owner != null) {
            byLid.put(endpoint.lid, owner);
          }
        }
      };
    }
  };

  abstract EndpointTables make(EndpointTables.Listener listener);
}
