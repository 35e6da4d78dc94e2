
select distinct * except (a) replace (safe_cast(b as array<int64>) as b), struct(1 as c).c, """x""" # note
from `p.d.t` o full join o.items i on i.id in unnest([1, @two]), unnest(xs) x with offset
where timestamp_trunc(ts, week(monday), 'UTC') >= date_sub(_dbt_max_partition, interval 1 + 2 day)
and not exists (select array_agg(a ignore nulls order by b limit 1)[offset(0)] from u group by rollup (1))
window w as (order by extract(date from ts) rows between 1 preceding and current row) limit 5
