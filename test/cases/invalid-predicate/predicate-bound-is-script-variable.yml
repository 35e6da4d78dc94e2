adapter: bigquery
why: The bare name is a variable that the header declares, not a column of both sides.
evidence: source
silent: [invalid-predicate]
files:
  models/clicks.sql: |
    {{ config(materialized='incremental', unique_key='click_id',
        sql_header="declare cutoff date default current_date() - 3;",
        incremental_predicates=["DBT_INTERNAL_DEST.click_date >= cutoff"]) }}
    select * from raw.clicks
    {% if is_incremental() %} where click_date >= cutoff {% endif %}
