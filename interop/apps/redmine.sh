#!/bin/bash
# Redmine 5.0 (Debian, GPL-2), a project tracker, on SQLite. Login admin / Testbed-pass-1. It sends no mail, and checks for updates only on its empty Plugins page.
. "$(dirname "$0")/lib.sh"
configure() {
  mkdir -p site/instances/default/{config,files,log,tmp,public}
  cp -r /usr/share/redmine/{Gemfile,Rakefile,app,bin,config,config.ru,db,lib} site
  cp -L /usr/share/redmine/Gemfile.lock site; ln -s /usr/share/redmine/public site/public
  echo "production: {adapter: sqlite3, database: '$PWD/redmine.db', timeout: 9000}" > site/instances/default/config/database.yml
  ln -sf ../instances/default/config/database.yml site/config/database.yml
  echo testbed > site/instances/default/config/secret_key.txt
  echo 'config.active_job.queue_adapter = :inline' > site/config/additional_environment.rb
  printf '#!/bin/sh\ncd "%s/site" && RAILS_ENV=production REDMINE_LANG=en exec ruby "$@"\n' "$PWD" > ruby
  chmod +x ruby
}
install_app() {
  apt_need sqlite3 ruby-webrick redmine-sqlite redmine
  [ -f "$OPT/redmine/ready" ] && return
  rm -rf "$OPT/redmine"; mkdir -p "$OPT/redmine"; cd "$OPT/redmine"; configure
  nice ./ruby -S rake db:migrate > install.log
  ./ruby -r ./config/environment -e "Redmine::DefaultData::Loader.load('en'); Setting.gravatar_enabled = '0'; Setting.notified_events = []
    User.find_by_login('$ADMIN').update!(password: '$PASS', mail: '$EMAIL', must_change_passwd: false)"
  touch ready
}
start_app() {
  cp "$OPT/redmine/redmine.db" .; configure
  # Debian's Gemfile names no server, so WEBrick is loaded before Bundler hides it.
  cat > server.rb <<X
require 'webrick'
require './config/environment'
Rack::Handler::WEBrick.run(Rails.application, Host: '127.0.0.1', Port: $PORT, AccessLog: [], DoNotReverseLookup: true)
X
  serve /login "RAILS_SERVE_STATIC_FILES=1 exec ./ruby -I '$(ruby -e 'puts Gem.find_files("webrick.rb")[0].delete_suffix("/webrick.rb")')' '$DIR/server.rb'"
}
main "$@"
