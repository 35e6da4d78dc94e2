adapter: snowflake
why: >-
  The number only deals the requests of one run into batches.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='page') }}
    select page, row_number() over (order by page) as row_num
    from raw.pages
    {% if is_incremental() %} where page not in (select page from {{ this }}) {% endif %}
