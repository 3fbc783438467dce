"""An Airflow or Cloud Composer DAG that loads each day's orders. See docs/airflow.md."""

import json
import subprocess
from datetime import datetime, timedelta

from airflow.decorators import dag, task
from airflow.exceptions import AirflowException, AirflowFailException

ZFERRY = "/opt/zferry/bin/zferry"
LANDING = "gs://bank-landing/in"
TARGET = [
    "--warehouse", "bigquery",
    "--project", "bank",
    "--table", "books.orders",
    "--staging", "gs://bank-landing/zferry",
]


def zferry(*arguments):
    """Runs a command and returns its stats. Airflow retries only what a retry can cure."""
    done = subprocess.run([ZFERRY, *arguments, "--json"], stdout=subprocess.PIPE, encoding="utf-8")
    try:
        result = json.loads(done.stdout)
    except ValueError:
        # It did not start, or was killed.
        raise AirflowException(f"zferry ended with status {done.returncode} and no result.") from None
    if done.returncode == 0:
        return result
    failure = result["failure"]
    error = AirflowException if failure["kind"] == "SERVICE" else AirflowFailException
    table = "is unchanged" if result["untouched"] else "may have changed"
    raise error(f"{failure['kind']} failure. The table {table}. {failure['message']}")


@dag(schedule="0 3 * * *", start_date=datetime(2027, 1, 1), catchup=False)
def load_orders():
    @task(retries=3, retry_delay=timedelta(minutes=10))
    def load(ds=None):
        # A retry or a backfill replaces its own day, so it never doubles a row.
        stats = zferry(
            "load", f"{LANDING}/orders-{ds}.dat",
            "--copybook", f"{LANDING}/orders.cpy",
            "--constant", f"business_date={ds}",
            "--mode", "overwrite", "--by", "business_date",
            *TARGET,
        )
        return {"written": stats["recordsWritten"], "rejected": stats["recordsRejected"]}

    load()


load_orders()
