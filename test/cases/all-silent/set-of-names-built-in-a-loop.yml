adapter: bigquery
why: >-
  dbt's `set()` gives a Python set, which has `add` and can be subtracted from.
evidence: source
silent: all
files:
  models/subject.sql: |
    {{ config(materialized='incremental', unique_key='id') }}
    {% set names = set([]) %}
    {% for name in ['fee', 'tax', 'fee', 'tip'] %}{% do names.add(name) %}{% endfor %}
    select id, {{ (names - set(['tip'])) | sort | join(', ') }}, loaded_at from raw.payments
    {% if is_incremental() %} where loaded_at > (select max(loaded_at) from {{ this }}) {% endif %}
