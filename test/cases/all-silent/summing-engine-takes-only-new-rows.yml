adapter: clickhouse
why: >-
  Each impression is read once, and the engine adds the partial totals up.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', incremental_strategy='append', engine='SummingMergeTree()', order_by='(campaign_id, day)') }}
    select campaign_id, toDate(served_at) as day, count() as impressions, max(loaded_at) as loaded_at
    from raw.impressions
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
    group by campaign_id, day
