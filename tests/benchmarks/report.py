"""The benchmark's figures, as the tables of docs/performance.md."""

COLUMNS = {
    "quiet": "Quiet p50, ms",
    "p50": "Busy p50, ms",
    "p99": "Busy p99, ms",
    "cpu": "CPU a roll, ms",
    "rate": "Rolls a second held",
    "mb": "Memory, MB",
    "socket_kb": "KB a socket",
}


def line(*cells):
    return f"| {' | '.join(cells)} |"


HEAD = f"{line('Server', *COLUMNS.values())}\n{line(*['---'] * (len(COLUMNS) + 1))}"


def row(name, found):
    digits = {"rate": 0, "mb": 0, "socket_kb": 0}
    return line(name, *("none" if found[c] is None else f"{found[c]:.{digits.get(c, 1)}f}" for c in COLUMNS))


def ratios(results, scripts):
    yield line("Measure", "Found")
    yield line("---", "---")
    for measure, found in _measures(results, scripts):
        yield line(measure, f"{found:.2f}" if found < 20 else f"{found:.0f}")
    if "long-log" in results:
        yield f"\nFetching a dock over HTTP: {results['long-log']['dock']:.1f} ms of CPU."


def _measures(results, scripts):
    for name in ("json", "html"):
        if found := results.get(name):
            for rival in ("stock", "floor"):
                if rival in results:
                    yield f"{name}: CPU a roll ÷ {rival}'s", found["cpu"] / results[rival]["cpu"]
            yield f"{name}: busy p99 ÷ quiet p50", found["p99"] / found["quiet"]
            yield (
                f"{name}: a plain roll among idle sockets ÷ alone ({found['plain']:.1f} ms)",
                found["idle"],
            )
            yield f"{name}: KB an idle socket", found["socket_kb"]
    for what, (short, long) in results.get("long-log", {}).get("pairs", {}).items():
        yield f"{what}, 100,000 events ÷ 1,000 ({short:.1f} ms)", long / short
    heaviest = max(scripts, key=scripts.get)
    yield f"KB of JavaScript, gzipped, on the heaviest table ({heaviest})", scripts[heaviest] / 1000
