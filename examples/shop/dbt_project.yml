name: shop
profile: shop

vars:
  lookback_days: 7

models:
  shop:
    staging:
      +materialized: view
    marts:
      +materialized: incremental
      +on_schema_change: append_new_columns
