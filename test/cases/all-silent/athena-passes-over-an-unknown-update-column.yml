adapter: athena
why: >-
  dbt-athena updates only the listed columns that the table has.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', table_type='iceberg', incremental_strategy='merge', unique_key='game_id',
              merge_update_columns=['win_bit', 'wins', 'loaded_at']) }}
    select game_id, win_bit as wins, loaded_at from raw.games
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
