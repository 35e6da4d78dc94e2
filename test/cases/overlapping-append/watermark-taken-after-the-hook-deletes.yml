adapter: postgres
why: >-
  The maximum is that of the rows which the hook leaves, so three days of them are appended again.
evidence: source
fires:
  - {rule: overlapping-append, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', pre_hook=[
      "{% if is_incremental() %} delete from {{ this }} where ts < now() - interval '30 days' {% endif %}",
      "{% if is_incremental() %} delete from {{ this }} where ts >= (select max(ts) - interval '4 days' from {{ this }}) {% endif %}"]) }}
    select device_id, ts, reading from raw.points
    {% if is_incremental() %} where ts >= (select max(ts) - interval '3 days' from {{ this }}) {% endif %}
