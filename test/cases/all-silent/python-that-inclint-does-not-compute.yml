adapter: postgres
why: >-
  These are valid Python, so they are unknown values and no errors.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    {% set day = modules.datetime.datetime(2024, 1, 2) %}
    select id, loaded_at,
      '{{ day.timetuple().tm_yday }} {{ day.now() }} {{ modules.datetime.date.fromordinal(9) }} {{ (1.5).is_integer() }}' as a,
      '{{ {"a": 1}.keys() - ["a"] }} {{ set([1]) <= set([1, 2]) }} {{ set([1]).pop() }}' as b
    from raw.payments
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
