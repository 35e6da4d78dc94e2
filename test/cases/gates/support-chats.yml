adapter: athena
why: A LIMIT without ORDER BY takes arbitrary rows, and the watermark then moves past the ones left out.
gates:
- support_chats
evidence: source
files:
  models/marts/support_chats.sql: |
    {{
        config(
            materialized='incremental',
            incremental_strategy='merge',
            unique_key='chat_id',
            table_type='iceberg'
        )
    }}

    select
        chat_id,
        agent_id,
        json_extract_scalar(attributes, '$.queue') as queue,
        date_diff('second', started_at, ended_at) as seconds,
        updated_at
    from {{ source('connect', 'chats') }}
    {% if is_incremental() %}
    where updated_at >= (select coalesce(max(updated_at), cast('1970-01-01' as timestamp)) from {{ this }})
    limit {{ var('batch_rows', 10000) }}
    {% endif %}
  models/staging/sources.yml: |
    version: 2
    sources:
    - name: connect
      tables:
      - name: chats
        description: About 200,000 chats change between runs.
        columns:
        - name: chat_id
          data_tests:
          - unique
          - not_null
