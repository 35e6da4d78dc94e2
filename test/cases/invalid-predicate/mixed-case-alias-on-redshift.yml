adapter: redshift
why: Redshift's macro replaces the alias by the table's name only when it is all in one case.
evidence: source
fires:
  - {rule: invalid-predicate, model: clicks}
files:
  models/clicks.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='click_id',
        incremental_predicates=["Dbt_Internal_Dest.click_date >= current_date - 7"]) }}
    select click_id, click_date from raw.clicks
    {% if is_incremental() %} where click_date >= current_date - 3 {% endif %}
