"""Published measurements of real hardware, and the fabrics that stand for their sites."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """A bandwidth in Gb/s of a stream of messages, or else a latency in microseconds."""

    tool: str
    size: int
    measured: float
    calibrates: str = ""
    to: str = "b"

    @property
    def is_bandwidth(self) -> bool:
        return self.tool.endswith("_bw")

    @property
    def operation(self) -> str:
        return next((each for each in ("write", "read") if each in self.tool), "send")


@dataclass(frozen=True)
class Site:
    """Host a sends. The model has the few settings that an administrator of the site would give."""

    title: str
    source: str
    fabric: str
    model: dict[str, str]
    figures: list[Figure]


def curve(tool: str, rates: str, calibrates: dict[str, range]) -> list[Figure]:
    """perftest doubles the size from 2 bytes on. The ranges are of powers of two."""
    return [
        Figure(tool, 2**power, float(rate), next((key for key, used in calibrates.items() if power in used), ""))
        for power, rate in enumerate(rates.split(), start=1)
    ]


AZURE = Site(
    title="Two Azure ND96asr_v4 hosts, HDR",
    source="""The figures are averages from `tests/expected-output.md` in the repository
Azure/aks-rdma-infiniband. It does not give the hops, so weft's hosts are on one switch.""",
    fabric='{switches: {s: {ports: 2}}, hosts: {"a,b": {}}, links: ["a,b -- s"]}',
    model={"host_latency": "1.5us"},
    figures=[
        *curve(
            "ib_write_bw",
            """0.045526 0.091284 0.18 0.36 0.73 1.46 2.90 5.80 11.56 23.07 45.54 89.61 147.61 168.13 186.48
            190.24 192.64 193.66 195.52 196.29 196.38 196.64 196.55""",
            {"message_rate": range(1, 12), "message_gap": range(13, 17)},
        ),
        *curve(
            "ib_read_bw",
            """0.045291 0.090863 0.18 0.36 0.73 1.45 2.88 5.74 11.23 22.47 44.12 76.33 116.65 154.71 184.51
            185.13 193.47 190.46 190.97 193.95 197.34 197.45 197.48""",
            {"read_gap": range(13, 17)},
        ),
        Figure("ib_read_lat", 2, 5.5, "host_latency"),
        # It reports 8.57 us for the round trip.
        Figure("ibv_rc_pingpong, one way", 4096, 8.57 / 2),
    ],
)

CONNECTX_7 = Site(
    title="Two ConnectX-7 on one cable, NDR",
    source="The figures are from a public log of perftest on MCX75310AAS-NEA adapters, whose origin is not known.",
    fabric='{defaults: {rate: 4xNDR}, hosts: {"a,b": {}}, links: ["a -- b"]}',
    model={"host_latency": "510ns", "message_gap": "15ns"},
    figures=[
        Figure("ib_write_bw", 65536, 392.3),
        Figure("ib_read_bw", 65536, 328.6, "read_gap"),
        Figure("ib_send_lat", 2, 1.27, "host_latency"),
    ],
)

DEEPSEEK = Site(
    title="DeepSeek's H800 cluster, NDR",
    source="""The figures are from Table 5 of "Insights into DeepSeek-V3" (ISCA 2025). It names no tool and
gives no cable lengths, so weft sends over its default cables.""",
    fabric="""{defaults: {rate: 4xNDR}, switches: {"leaf[1-2],spine": {ports: 4}}, hosts: {"a,b,c": {}},
        links: ["a,b -- leaf1", "c -- leaf2", "leaf[1-2] -- spine"]}""",
    model={"host_latency": "1050ns"},
    figures=[
        Figure("Latency under one leaf", 64, 2.8, "host_latency, switch_latency"),
        Figure("Latency across leaves", 64, 3.7, "host_latency, switch_latency", to="c"),
    ],
)

SITES = [AZURE, CONNECTX_7, DEEPSEEK]


@dataclass(frozen=True)
class Cluster:
    """Hosts of 8 GPUs on one switch, and the microseconds of `all_reduce_perf` by its size in bytes."""

    title: str
    source: str
    hosts: int
    adapters: int
    rate: str
    times: dict[int, float]


KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30

AZURE_PAIR = Cluster(
    title="Allreduce on the same two Azure hosts",
    source="""Each has 8 A100 GPUs and 8 HDR adapters. The times are those of `all_reduce_perf`, out of place, with NCCL's own
choice of algorithm. They calibrate `launch_time`, `transfer_time`, `gpu_link_latency` and the size of a tree's chunks.""",
    hosts=2,
    adapters=8,
    rate="4xHDR",
    times={
        2 * KIB: 42.16,
        128 * KIB: 55.33,
        2 * MIB: 124.0,
        8 * MIB: 199.0,
        32 * MIB: 618.8,
        128 * MIB: 1737.8,
        512 * MIB: 5760.3,
        2 * GIB: 21845,
        8 * GIB: 86026,
    },
)
