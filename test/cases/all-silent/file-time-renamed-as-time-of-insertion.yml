adapter: snowflake
why: >-
  The time at which a file was written is when its rows came, so a strict watermark on it reads none twice.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental') }}
    select tx_id, _inserted_timestamp from {{ ref('bronze') }}
    {% if is_incremental() %} where _inserted_timestamp > (select max(_inserted_timestamp) from {{ this }}) {% endif %}
  models/bronze.sql: |
    select tx_id, file_last_modified as _inserted_timestamp from raw.files
