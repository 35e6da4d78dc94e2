	with recursive a (n) as (select 1 union all select n + 1 from a), {?}
select * exclude b rename (c as d), v:x.y[0]::string as e, iff(e like '%x', $$z$$, null) f, {?}
from db.s.t as t, lateral flatten(input => v) left join a using (n) pivot (sum(x) for k in ('a')) p
where dateadd(day, -3, convert_timezone('UTC', ts)) between '{?}' and current_date - interval '1 day, 2 hours' {?}
group by all having count(distinct e) > 1 qualify row_number() over (partition by 1 order by f desc nulls last) = 1
