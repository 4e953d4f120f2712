"""A page's queries must not read every scoreboard's rows."""

from datetime import UTC

from tests.notation import backup_of
from tests.store.ledgers import many
from yahtzee_ui.stats import statistics
from yahtzee_ui.store import bin, entries, listing, overview


async def test_the_historys_queries_use_indexes(house):
    phone, statements = house.phone("ann"), []
    await phone.restore(backup_of(*many(3)))
    people, db = phone.device.people, house.ledger.read(lambda db: db)
    db.set_trace_callback(statements.append)
    for wanted in (listing.Wanted(), listing.Wanted([people.named("Bob").id], "yahtzee", "ann")):
        phone.read(listing.page, people, wanted, 1, None, UTC)
    phone.read(statistics.last_rivals, people, None)
    phone.read(entries.open_ids, 0)
    for query in (entries.ids, statistics.latest, bin.ids, bin.has_any, bin.persons_in, overview.overview_of):
        phone.read(query)
    db.set_trace_callback(None)
    plans = {each: [row[3] for row in db.execute(f"EXPLAIN QUERY PLAN {each}")] for each in statements}
    on_entries = {each: plan for each, plan in plans.items() if "FROM entries" in each}
    assert len(on_entries) >= 10
    for statement, plan in on_entries.items():
        first = next(step for step in plan if step.startswith(("SEARCH", "SCAN")))
        assert first.startswith("SEARCH") and "(scoreboard=? AND" in first, statement
