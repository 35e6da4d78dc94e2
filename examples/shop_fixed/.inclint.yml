adapter: bigquery
