adapter: bigquery
why: A TIMESTAMP is compared with a DATE watermark, which BigQuery rejects on the incremental run.
gates:
- fct_game_rounds
evidence: source
files:
  models/marts/fct_game_rounds.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='merge',
            unique_key='round_id',
            partition_by={'field': 'round_date', 'data_type': 'date'}
        )
    }}

    with rounds as (
        select
            round_id,
            player_id,
            timestamp_micros(ended_micros) as ended_at,
            score
        from {{ source('game', 'finished_rounds') }}
    )

    select
        round_id,
        player_id,
        date(ended_at) as round_date,
        score
    from rounds
    {% if is_incremental() %}
    where ended_at >= (select coalesce(max(round_date), date '1970-01-01') from {{ this }})
    {% endif %}
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: game
      tables:
      - name: finished_rounds
        columns:
        - name: round_id
          data_tests:
          - unique
          - not_null
