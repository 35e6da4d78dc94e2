adapter: bigquery
why: >-
  The merge sets `win_bit` from the new rows, which call it `wins`.
evidence: source
fires:
  - {rule: invalid-config, model: subject}
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='game_id', merge_update_columns=['win_bit', 'loaded_at']) }}
    select game_id, win_bit as wins, loaded_at from raw.games
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
