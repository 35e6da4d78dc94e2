adapter: postgres
why: The hook is chosen while parsing, so the index is created again after every run.
evidence: source
fires:
  - {rule: parse-time-is-incremental, model: clicks}
files:
  models/clicks.sql: |
    {% if not is_incremental() %}{{ config(post_hook="create index on {{ this }} (click_id)") }}{% endif %}
    {{ config(materialized='incremental', unique_key='click_id') }}
    select click_id, loaded_at from raw.clicks
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
