#!/bin/bash
# I Hate Money 7.2 (PyPI, BSD-style), which tracks shared expenses, on SQLite. It sends no mail and fetches no exchange rates.
. "$(dirname "$0")/lib.sh"
install_app() { apt_need sqlite3; pip_need ihatemoney ihatemoney==7.2.1 flask==3.1.3 sqlalchemy==2.0.59 wtforms==3.2.2; }
start_app() {
  cat > server.py <<X
from ihatemoney.currency_convertor import CurrencyConverter
CurrencyConverter.get_rates = lambda _: {'USD': 1, 'EUR': .9, 'GBP': .8, 'XXX': 1}
from ihatemoney.run import create_app
class Settings:
    SQLALCHEMY_DATABASE_URI = 'sqlite:///$DIR/money.db'
    SECRET_KEY = 'testbed'; MAIL_SUPPRESS_SEND = True
    SESSION_COOKIE_SECURE = RATELIMIT_ENABLED = ACTIVATE_DEMO_PROJECT = False
create_app(Settings).run('127.0.0.1', $PORT)
X
  serve / "exec $OPT/ihatemoney/bin/python server.py"
}
main "$@"
