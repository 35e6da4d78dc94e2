adapter: snowflake
why: A macro reads `look_back`, and `primary_key` stands beside the real key, so it means something else.
evidence: source
silent: [misspelled-config]
files:
  macros/window_start.sql: |
    {% macro window_start() %} current_date - {{ config.get('look_back', 3) }} {% endmacro %}
  models/clicks.sql: |
    {{ config(materialized='incremental', unique_key='click_id', primary_key='click_key', look_back=5, bind=false) }}
    select click_key, click_id, click_date from raw.clicks
    {% if is_incremental() %} where click_date >= {{ window_start() }} {% endif %}
