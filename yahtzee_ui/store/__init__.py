"""The data folder and its ledger: the schema, migrations, snapshots, and plain reads and writes."""
