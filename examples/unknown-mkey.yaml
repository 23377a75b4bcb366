# An earlier subnet manager left an M_Key on four hosts, each at another protection level, and this
# manager does not know it. A wrong key is never answered with a bad status, only with silence.
version: 1
name: unknown-mkey

switches:
  leaf: {ports: 8}
hosts:
  admin: {}
  plain: {}
  level[0-3]: {}
links:
  - admin,plain -- leaf:[5-6]
  - level[0-3] -- leaf:[1-4]

scenario:
  - at: boot
    set_m_key: {port: level0, m_key: 0xdeadbeef, protection: 0}
  - set_m_key: {port: level1, m_key: 0xdeadbeef, protection: 1, lease: 60s}
  - set_m_key: {port: level2, m_key: 0xdeadbeef, protection: 2, lease: 60s}
  - set_m_key: {port: level3, m_key: 0xdeadbeef, protection: 3, lease: 120s}

  # At level 0 the key can be read, so that port is taken over at once.
  - {at: 0s, expect: {port: "admin,plain,level0", state: active}}
  - expect: {reachable: true, from: plain, to: level0}

  # At level 1 a Get succeeds with the key shown as 0, and Sets go unanswered.
  - expect: {attribute: PortInfo, port: level1, fields: {Mkey: 0, ProtectBits: 1}}
  # At levels 2 and 3 nothing is answered.
  - expect: {attribute: NodeInfo, port: level2, answered: false}
  - expect: {attribute: NodeInfo, port: level3, answered: false}

  # The manager has swept several times by now, and has said each thing once.
  - {at: 50s, expect: {port: "level[1-3]", state: init}}
  - expect: {logged: "sweep started", count: ">= 3"}
  - expect: {logged: "level1*hides an unknown M_Key at protection level 1", count: 1}
  - expect: {logged: "leaf:3: the node beyond is silent*M_Key is one possible cause", count: 1}
  - expect: {logged: "leaf:4: the node beyond is silent*M_Key is one possible cause", count: 1}

  # A lease runs from the first violation. When it ends, the key can be read.
  - {at: 55s, within: 25s, expect: {port: "level[1-2]", state: active}}
  - {at: 100s, expect: {port: level3, state: init}}
  - expect: {attribute: PortInfo, port: level1, fields: {MkeyViolations: "> 0"}}
  - {within: 50s, expect: {reachable: true}}
