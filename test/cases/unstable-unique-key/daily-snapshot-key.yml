adapter: snowflake
why: >-
  The day of the run is stored beside the key, as a snapshot does.
evidence: source
silent: [unstable-unique-key]
files:
  models/stock.sql: |
    {{ config(materialized='incremental', unique_key='stock_key') }}
    select md5(sku || current_date) as stock_key, current_date as counted_on, quantity from raw.stock
