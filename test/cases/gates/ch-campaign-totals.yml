adapter: clickhouse
why: Whole days are appended again into a SummingMergeTree, which adds them to the stored totals.
gates:
- ch_campaign_totals
evidence: source
files:
  models/marts/ch_campaign_totals.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='append',
            engine='SummingMergeTree()',
            order_by='(campaign_id, day)'
        )
    }}

    select
        campaign_id,
        toDate(served_at) as day,
        count() as impressions,
        sum(price_micros) as spend_micros
    from {{ source('rtb', 'impressions') }}
    {% if is_incremental() %}
    where toDate(served_at) >= (select max(day) from {{ this }}) - 1
    {% endif %}
    group by campaign_id, day
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: rtb
      tables:
      - name: impressions
