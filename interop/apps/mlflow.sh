#!/bin/bash
# MLflow 2.22 (PyPI, Apache-2.0), an experiment tracker with a React front end, on SQLite. It has no login, and this version no telemetry.
. "$(dirname "$0")/lib.sh"
install_app() {
  apt_need sqlite3 jq; pip_need mlflow mlflow==2.22.1 flask==3.1.3 sqlalchemy==2.0.59 'setuptools<80'
  [ -f "$OPT/mlflow/empty.db" ] && return
  (cd "$OPT/mlflow"; rm -f new.db; bin/python -c "import mlflow; mlflow.MlflowClient('sqlite:///new.db').search_registered_models()"; mv new.db empty.db)
}
start_app() {
  cp "$OPT/mlflow/empty.db" mlflow.db
  export _MLFLOW_SERVER_FILE_STORE=sqlite:///$DIR/mlflow.db _MLFLOW_SERVER_ARTIFACT_ROOT=$DIR/artifacts
  serve /health "exec $OPT/mlflow/bin/gunicorn -b 127.0.0.1:$PORT --threads 4 mlflow.server:app"
}
main "$@"
