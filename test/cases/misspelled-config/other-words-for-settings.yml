adapter: snowflake
why: Neither `primary_key` nor `merge_predicates` is a setting of dbt, and both are too far from one for edit distance.
evidence: source
fires:
  - {rule: misspelled-config, model: accounts}
  - {rule: misspelled-config, model: clicks}
silent: [missing-unique-key]
files:
  models/accounts.sql: |
    {{ config(materialized='incremental', primary_key='account_id') }}
    select account_id, updated_at from raw.accounts
    {% if is_incremental() %} where updated_at > (select max(updated_at) from {{ this }}) {% endif %}
  models/clicks.sql: |
    {{ config(materialized='incremental', unique_key='click_id',
        merge_predicates=["DBT_INTERNAL_DEST.click_date >= current_date - 7"]) }}
    select click_id, click_date from raw.clicks
    {% if is_incremental() %} where click_date >= current_date - 3 {% endif %}
