"""For each rule that can spoil a table on DuckDB: runs on which its page's two examples leave different rows."""

from __future__ import annotations

from dataclasses import dataclass

SOURCES = """
create schema raw;
create table raw.events (event_id int, user_id int, visit_id int, occurred_at timestamp, loaded_at timestamp);
create table raw.orders (
    order_id int, customer_id int, amount int, status text,
    ordered_at timestamp, updated_at timestamp, loaded_at timestamp);
create table raw.customers (customer_id int, segment text, signed_up_at timestamp, updated_at timestamp);
create table raw.coupons (order_id int, code text);
create table raw.shipments (order_id int, ordered_at timestamp, shipped_at timestamp);
create table raw.web_visits (visit_id int, updated_at timestamp);
create table raw.app_visits (visit_id int, updated_at timestamp);
"""

Value = int | str | None
Rows = list[tuple[Value, ...]]


class Run:
    """Changes to the sources, and then a run of dbt at noon on a day of March 2024."""

    def __init__(self, day: int, *changes: str, flags: tuple[str, ...] = ()) -> None:
        self.now = at(day, 12)
        self.changes = changes
        self.flags = flags


@dataclass(frozen=True)
class Scenario:
    runs: list[Run]
    query: str  # Over the built models. The order of its rows does not matter.
    wrong: Rows
    right: Rows


def at(day: int, hour: int = 9) -> str:
    return f"2024-03-{day:02} {hour:02}:00:00"


def insert(table: str, **row: Value) -> str:
    return f"insert into raw.{table} ({', '.join(row)}) values ({', '.join(map(repr, row.values()))})"


def event(event_id: int, occurred: str, loaded: str | None = None) -> str:
    return insert(
        "events", event_id=event_id, user_id=7, visit_id=1, occurred_at=occurred, loaded_at=loaded or occurred
    )


def order(order_id: int, time: str, *, customer: int = 1, amount: int = 10) -> str:
    times = dict.fromkeys(("ordered_at", "updated_at", "loaded_at"), time)
    return insert("orders", order_id=order_id, customer_id=customer, amount=amount, status="open", **times)


def change_order(order_id: int, time: str, status: str = "paid") -> str:
    changes = f"status = '{status}', updated_at = '{time}', loaded_at = '{time}'"
    return f"update raw.orders set {changes} where order_id = {order_id}"


def events(*runs: Run, wrong: list[int], right: list[int]) -> Scenario:
    return Scenario(list(runs), "select event_id from events", [(i,) for i in wrong], [(i,) for i in right])


def orders(*runs: Run, wrong: list[int], right: list[int]) -> Scenario:
    return Scenario(list(runs), "select order_id from orders", [(i,) for i in wrong], [(i,) for i in right])


READ_TWICE = events(Run(10, event(1, at(10))), Run(11, event(2, at(11))), wrong=[1, 1, 2], right=[1, 2])

NEVER_READ = events(Run(10, event(1, at(10))), Run(11, event(2, at(11))), wrong=[1], right=[1, 2])

OLD_COPY_STAYS = Scenario(
    [Run(1, order(1, at(1))), Run(13, change_order(1, at(13)))],
    "select order_id, status from orders",
    wrong=[(1, "open"), (1, "paid")],
    right=[(1, "paid")],
)

CUSTOMER = insert("customers", customer_id=1, segment="new", signed_up_at=at(2), updated_at=at(2))
BACKFILL = ("--full-refresh", "--event-time-start", "2024-03-05", "--event-time-end", "2024-03-06")

SCENARIOS: dict[str, Scenario] = {
    "misspelled-config": OLD_COPY_STAYS,
    "ignored-config": OLD_COPY_STAYS,
    "parse-time-is-incremental": READ_TWICE,
    "schema-change-ignored": Scenario(
        [
            Run(10, event(1, at(10))),
            Run(11, "alter table raw.events add column url text default '/'", event(2, at(11))),
        ],
        "select event_id, to_json(events) ->> 'url' from events",
        wrong=[(1, None), (2, None)],
        right=[(1, None), (2, "/")],
    ),
    "branch-columns-differ": Scenario(
        [Run(10, event(1, at(10))), Run(11, event(2, at(11)))],
        "select event_id, to_json(events) ->> 'user_id' from events",
        wrong=[(1, None), (2, None)],
        right=[(1, "7"), (2, "7")],
    ),
    "missing-unique-key": READ_TWICE,
    "non-unique-key": Scenario(
        [Run(10, order(1, at(10))), Run(11, order(2, at(10, 15), customer=2))],
        "select count(*), sum(amount) from daily_sales",
        wrong=[(1, 10)],
        right=[(2, 20)],
    ),
    "nullable-unique-key": Scenario(
        [Run(10, order(1, at(10))), Run(11), Run(12)],
        "select order_id, code from order_coupons",
        wrong=[(1, None), (1, None), (1, None)],
        right=[(1, "none")],
    ),
    "unstable-unique-key": orders(Run(10, order(1, at(10))), Run(11, order(2, at(11))), wrong=[2], right=[1, 2]),
    "missing-incremental-filter": READ_TWICE,
    "overlapping-append": READ_TWICE,
    "empty-table-watermark": events(Run(10), Run(11, event(1, at(11))), wrong=[], right=[1]),
    "watermark-column-mismatch": orders(
        Run(10, order(1, at(8)), change_order(1, at(10))),
        Run(11, order(2, at(9)), change_order(2, at(11))),
        wrong=[1],
        right=[1, 2],
    ),
    "equality-watermark": NEVER_READ,
    "late-arriving-data": events(
        Run(10, event(1, at(10))), Run(11, event(2, at(9), loaded=at(11))), wrong=[1], right=[1, 2]
    ),
    "partial-aggregate": Scenario(
        [Run(11, order(1, at(10, 9)), order(2, at(10, 15))), Run(13)],
        "select amount from daily_sales",
        wrong=[(10,)],
        right=[(20,)],
    ),
    "partial-window": Scenario(
        [Run(1, order(1, at(1))), Run(13, order(2, at(13)))],
        "select order_id, nth_order from orders",
        wrong=[(1, 1), (2, 1)],
        right=[(1, 1), (2, 2)],
    ),
    "delete-wider-than-filter": events(
        Run(10, event(1, at(10, 9))), Run(11, event(2, at(10, 15))), wrong=[2], right=[1, 2]
    ),
    "unwatched-join": Scenario(
        [
            Run(10, CUSTOMER, order(1, at(10))),
            Run(11, f"update raw.customers set segment = 'vip', updated_at = '{at(11)}'"),
        ],
        "select order_id, segment from orders",
        wrong=[(1, "new")],
        right=[(1, "vip")],
    ),
    "stale-filtered-rows": Scenario(
        [Run(10, order(1, at(10))), Run(11, change_order(1, at(11), "cancelled"))],
        "select order_id, status from orders",
        wrong=[(1, "open")],
        right=[(1, "cancelled")],
    ),
    "hard-deletes": orders(
        Run(10, order(1, at(10)), order(2, at(10))),
        Run(11, "delete from raw.orders where order_id = 2"),
        wrong=[1, 2],
        right=[1],
    ),
    "lookback-narrower-than-upstream": Scenario(
        [Run(8, order(1, at(8))), Run(13, "update raw.orders set amount = 50")],
        "select order_id, cast(fee as int) from order_fees",
        wrong=[(1, 1)],
        right=[(1, 5)],
    ),
    "shared-watermark": Scenario(
        [
            Run(
                10,
                insert("web_visits", visit_id=1, updated_at=at(10)),
                insert("app_visits", visit_id=2, updated_at=at(8)),
            ),
            Run(11, insert("app_visits", visit_id=3, updated_at=at(9))),
        ],
        "select visit_id from visits",
        wrong=[(1,), (2,)],
        right=[(1,), (2,), (3,)],
    ),
    "unparenthesized-predicate": orders(Run(1, order(1, at(1))), Run(13, order(2, at(13))), wrong=[2], right=[1, 2]),
    "predicate-narrower-than-lookback": events(Run(9, event(1, at(9))), Run(13), Run(14), wrong=[1, 1, 1], right=[1]),
    "predicate-column-mismatch": OLD_COPY_STAYS,
    "predicate-anchor-mismatch": events(Run(8, event(1, at(8))), Run(13), wrong=[1, 1], right=[1]),
    "mutable-event-time": orders(Run(1, order(1, at(1))), Run(13, change_order(1, at(13))), wrong=[1, 1], right=[1]),
    "event-time-not-temporal": events(Run(1, event(1, at(1))), Run(2, event(2, at(2))), wrong=[], right=[1, 2]),
    "event-time-not-utc": events(
        Run(1, event(1, at(1))), Run(3, event(2, at(2, 2)), event(3, at(2, 15))), wrong=[1, 3], right=[1, 2, 3]
    ),
    "event-time-mismatch": Scenario(
        [Run(1), Run(4, insert("shipments", order_id=1, ordered_at=at(2), shipped_at=at(3)))],
        "select order_id from shipments",
        wrong=[],
        right=[(1,)],
    ),
    "short-lookback": events(Run(1, event(1, at(1))), Run(2, event(2, at(1, 15))), wrong=[1], right=[1, 2]),
    "unprotected-full-refresh": events(
        Run(5, event(1, at(1)), event(2, at(5))), Run(6, flags=BACKFILL), wrong=[2], right=[1, 2]
    ),
    "group-spans-batches": Scenario(
        [Run(3, event(1, at(1, 23)), event(2, at(2, 1)))],
        # The rows for each value of the model's grain: a visit, or a visit and a day.
        "select n from (select columns('^visit_'), count(*) as n from visits group by all)",
        wrong=[(2,)],
        right=[(1,), (1,)],
    ),
    "batch-filtered-lookup": Scenario(
        [Run(5, CUSTOMER, order(1, at(2)), order(2, at(5)))],
        "select order_id, segment from orders",
        wrong=[(1, "new"), (2, None)],
        right=[(1, "new"), (2, "new")],
    ),
}
