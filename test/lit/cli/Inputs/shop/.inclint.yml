adapter: snowflake
