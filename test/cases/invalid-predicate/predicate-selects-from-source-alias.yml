adapter: snowflake
why: The merge's alias for the new rows is not a table, so a subquery cannot select from it.
evidence: source
fires:
  - {rule: invalid-predicate, model: clicks}
files:
  models/clicks.sql: |
    {{ config(materialized='incremental', unique_key='click_id', incremental_predicates=[
        "DBT_INTERNAL_DEST.click_date >= (select min(click_date) from DBT_INTERNAL_SOURCE)"]) }}
    select click_id, click_date from raw.clicks
    {% if is_incremental() %} where click_date >= current_date - 3 {% endif %}
