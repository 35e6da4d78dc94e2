adapter: postgres
why: >-
  The numbers of the new sources go on from the greatest stored one.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='source_key') }}
    select row_number() over (order by s.name)
      {% if is_incremental() %} + (select coalesce(max(source_key), 0) from {{ this }}) {% endif %} as source_key, s.name
    from raw.sources s
    {% if is_incremental() %} where not exists (select 1 from {{ this }} t where t.name = s.name) {% endif %}
