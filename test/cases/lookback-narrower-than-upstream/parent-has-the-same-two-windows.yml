adapter: snowflake
why: >-
  Both models look back seven days from their newest row, but never more than three from today. So the parent rewrites
  nothing that the child does not read.
evidence: source
silent: [lookback-narrower-than-upstream]
files:
  macros/recent.sql: |
    {% macro recent() %}
      {% if is_incremental() %}
        where sample_date > (select dateadd(day, -7, max(sample_date)) from {{ this }})
          and sample_date >= dateadd(day, -3, current_date())
      {% endif %}
    {% endmacro %}
  models/samples.sql: |
    {{ config(materialized='incremental', unique_key='sample_id') }}
    select sample_id, speed, sample_date from raw.samples {{ recent() }}
  models/speeds.sql: |
    {{ config(materialized='incremental', unique_key='sample_id') }}
    select sample_id, speed * 1.6 as speed, sample_date from {{ ref('samples') }} {{ recent() }}
