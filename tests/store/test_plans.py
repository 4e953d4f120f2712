"""A page's queries must not read every scoreboard's rows, or any row again and again."""

from collections import Counter
from datetime import UTC
from functools import partial

from tests.notation import backup_of
from tests.store.ledgers import many
from yahtzee_ui.stats import statistics
from yahtzee_ui.stats.rivalry import rivalry
from yahtzee_ui.stats.standings import Filter, standings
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


async def test_the_figures_take_no_more_steps_than_the_history_has_grown(house):
    async def steps(count):
        phone, db, taken = house.phone(f"ann {count}"), house.ledger.read(lambda db: db), Counter()
        await phone.restore(backup_of(*many(count)))
        people, chosen = phone.device.people, Filter("yahtzee")
        pair = people.named("Ann"), people.named("Bob")
        for query, *values in [
            (rivalry, people, pair, chosen, False, UTC),
            (standings, people, chosen),
            (statistics.stats, people, pair[0], chosen),
            (statistics.games_by_person,),
        ]:
            db.set_progress_handler(partial(taken.update, [query]), 10)
            assert phone.read(query, *values)
        db.set_progress_handler(None, 0)
        return taken

    few, fourfold = await steps(30), await steps(120)
    assert len(few) == 4 and [query for query in few if fourfold[query] > 5 * few[query]] == []
