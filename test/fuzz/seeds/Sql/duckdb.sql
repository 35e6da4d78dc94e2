delete from t using u where (n || ' days')::interval * -3 + ts at time zone 'UTC' > all (values (1), (2));
select distinct on (a) unnest(list_filter(xs, x -> x is not distinct from j ->> 'k')), {'a': to_days(1)},
case a when 1 then sum(b) filter (where c) over w else time_bucket(interval '1' hour, ts) end "Z" /* note */
from (a natural join (from b) c (d)) tablesample system (1) union all by name {?} intersect (select 1) order by 1
