adapter: postgres
why: >-
  The maximum over all new rows marks the load that brought them.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append') }}
    select s.name, max(s.batch_number) over () as load_number
    from raw.sources s
    {% if is_incremental() %} where not exists (select 1 from {{ this }} t where t.name = s.name) {% endif %}
