script: ../../interop/apps/prefect.sh
start: /
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/prefect.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  api() { curl -fsS -X "$1" -H 'Content-Type: application/json' ${3:+-d "$3"} "$URL/api/$2"; }
  id() { sql "select id from $1 where name='$2'"; }
  variable() { row "variable where name='$1' and trim(value, '\" ')='$2'"; }
  limit() { row "concurrency_limit_v2 where name='$1' and $2"; }
  state() { api POST "flow_runs/$(id flow_run $1)/set_state" "{\"state\":{\"type\":\"$2\"},\"force\":true}"; }
  launch() { api POST "deployments/$(id deployment $1)/create_flow_run" '{}'; }
  launched() { row "flow_run where deployment_id='$(id deployment $1)'"; }
seed: |
  for v in batch_size=500 max_retries=3 legacy_flag=1 retention_days=30 temp_offset=7 timeout_seconds=60; do
    api POST variables/ "{\"name\":\"${v%=*}\",\"value\":${v#*=}}"
  done
  for name in etl-pool gpu-pool old-pool reports-pool staging-pool; do api POST work_pools/ "{\"name\":\"$name\",\"type\":\"process\"}"; done
  api PATCH work_pools/reports-pool '{"is_paused":true}'
  for l in database=10 geocoder=4 mail-server=2 unused-lock=1; do api POST v2/concurrency_limits/ "{\"name\":\"${l%=*}\",\"limit\":${l#*=}}"; done
  for d in orders=nightly-import orders=trial-import billing=send-invoices warehouse=refresh-stock marketing=weekly-newsletter warehouse=backup-db; do
    api POST flows/ "{\"name\":\"${d%=*}\"}"
    api POST deployments/ "{\"name\":\"${d#*=}\",\"flow_id\":\"$(id flow ${d%=*})\",\"work_pool_name\":\"etl-pool\"}"
  done
  api POST "deployments/$(id deployment weekly-newsletter)/schedules" '[{"schedule":{"cron":"0 9 * * 1"},"active":true}]'
  api POST flows/ '{"name":"hello-world"}'
  for r in amber-fox=COMPLETED brisk-owl=FAILED calm-yak=COMPLETED dusty-elk=CRASHED eager-bee=RUNNING; do
    api POST flow_runs/ "{\"name\":\"${r%=*}\",\"flow_id\":\"$(id flow orders)\",\"state\":{\"type\":\"${r#*=}\"}}"
  done
via: Dashboard | Search* | Close | Skip
tasks:
  - name: new-variable
    kind: spelled
    goal: Open Variables and click the + button next to the heading. Enter page_limit as the Name and 250 as the Value, then click Create.
    judge: variable page_limit 250
    solve: api POST variables/ '{"name":"page_limit","value":250}'
    via: Variables | Add* | Name=page_limit | Value=250 | Create
  - name: new-pool
    kind: spelled
    goal: |
      - go to Work Pools and press +
      - pick Process as the infrastructure type
      - Name: laptop-pool, then Next
      - Create
    judge: row "work_pool where name='laptop-pool' and type='process'"
    solve: api POST work_pools/ '{"name":"laptop-pool","type":"process"}'
    via: Work Pools | Process* | Name=laptop-pool | Next | Create
  - name: pool-description
    kind: spelled
    goal: In Work Pools open gpu-pool, choose Edit from its three-dot menu, type "Training jobs only" into Description and Save.
    judge: row "work_pool where name='gpu-pool' and description='Training jobs only'"
    solve: api PATCH work_pools/gpu-pool '{"description":"Training jobs only"}'
    via: Work Pools | gpu-pool | Edit | Description=Training jobs only | Save
  - name: quick-run
    kind: spelled
    goal: Deployments > nightly-import > Run > Quick run
    judge: launched nightly-import
    solve: launch nightly-import
    via: Deployments | nightly-import | Run | Quick run
  - name: custom-run
    kind: spelled
    goal: Click Deployments, then refresh-stock. Press Run and select Custom run. Overwrite Run Name with stocktake-june and click Submit.
    judge: row "flow_run where name='stocktake-june' and deployment_id='$(id deployment refresh-stock)'"
    solve: api POST "deployments/$(id deployment refresh-stock)/create_flow_run" '{"name":"stocktake-june"}'
    via: Deployments | refresh-stock | Run | Custom run | Run Name=stocktake-june | Submit
  - name: new-limit
    kind: spelled
    goal: On the Concurrency page click the + button, set Name to payment-api and Concurrency Limit to 5, and press Create.
    judge: limit payment-api '"limit"=5'
    solve: api POST v2/concurrency_limits/ '{"name":"payment-api","limit":5}'
    via: Concurrency | Global | Add* | Name=payment-api | Concurrency Limit=5 | Create
  - name: delete-run
    kind: spelled
    goal: go to Runs, open amber-fox, pick Delete in the three-dot menu at the top right and confirm with Delete
    judge: "! row \"flow_run where name='amber-fox'\" && row \"flow_run where name='calm-yak'\" && row \"flow_run where name='brisk-owl'\""
    solve: api DELETE "flow_runs/$(id flow_run amber-fox)"
    via: Runs | amber-fox | Delete
  - name: new-queue
    kind: spelled
    goal: Open Work Pools, click etl-pool and switch to the Work Queues tab. Add a queue with the + button, give it the Name urgent and click Create.
    judge: row "work_queue where name='urgent' and work_pool_id='$(id work_pool etl-pool)'"
    solve: api POST work_pools/etl-pool/queues '{"name":"urgent"}'
    via: Work Pools | etl-pool | Work Queues | Name=urgent | Create
  - name: batch-size
    kind: short
    goal: Change the variable batch_size to 1000.
    judge: variable batch_size 1000
    solve: api PATCH variables/name/batch_size '{"value":1000}'
    via: Variables | Edit | Value=1000 | Save
  - name: delete-variable
    kind: short
    goal: delete the legacy_flag variable
    judge: "! row \"variable where name='legacy_flag'\" && row \"variable where name='max_retries'\" && row \"variable where name='batch_size'\""
    solve: api DELETE variables/name/legacy_flag
    via: Variables | *legacy_flag* | Delete
  - name: pause-pool
    kind: short
    goal: Pause the work pool staging-pool.
    judge: row "work_pool where name='staging-pool' and is_paused" && row "work_pool where name='etl-pool' and not is_paused"
    solve: api PATCH work_pools/staging-pool '{"is_paused":true}'
    via: Work Pools | *staging-pool* | Pause*
  - name: delete-deployment
    kind: short
    goal: Delete the deployment trial-import.
    judge: "! row \"deployment where name='trial-import'\" && row \"deployment where name='nightly-import'\" && row \"deployment where name='send-invoices'\""
    solve: api DELETE "deployments/$(id deployment trial-import)"
    via: Deployments | *trial-import* | Delete
  - name: database-limit
    kind: short
    goal: Raise the global concurrency limit "database" to 25
    judge: limit database '"limit"=25'
    solve: api PATCH v2/concurrency_limits/database '{"limit":25}'
    via: Concurrency | Global | Edit | Concurrency Limit=25 | Update
  - name: change-state
    kind: short
    goal: Change the state of flow run brisk-owl to Completed.
    judge: row "flow_run where name='brisk-owl' and state_type='COMPLETED'"
    solve: state brisk-owl COMPLETED
    via: Runs | brisk-owl | Change state | Desired Flow Run State* | *=Completed | Change
  - name: schedule
    kind: short
    goal: Add a cron schedule of "30 2 * * *" to the backup-db deployment.
    judge: row "deployment_schedule where deployment_id='$(id deployment backup-db)' and schedule->>'cron'='30 2 * * *'"
    solve: api POST "deployments/$(id deployment backup-db)/schedules" '[{"schedule":{"cron":"30 2 * * *"}}]'
    via: Deployments | backup-db | Schedule | Cron | Value=30 2* | Save
  - name: task-limit
    kind: short
    goal: Add a task run concurrency limit of 3 for the tag scraping.
    judge: row "concurrency_limit where tag='scraping' and concurrency_limit=3" || limit tag:scraping '"limit"=3'
    solve: api POST concurrency_limits/ '{"tag":"scraping","concurrency_limit":3}'
    via: Concurrency | Task Run | Add* | Tag=scraping | Concurrency Limit=3
  - name: bill-now
    kind: open
    goal: Customers need their invoices today, so kick that job off now.
    judge: launched send-invoices
    solve: launch send-invoices
    via: Deployments | send-invoices | Run | Quick run | Custom run | Submit
  - name: keep-longer
    kind: open
    goal: Legal wants data retained for 90 days instead of 30. Update the value our flows read.
    judge: variable retention_days 90
    solve: api PATCH variables/name/retention_days '{"value":90}'
    via: Variables | Edit | Value=90 | Save
  - name: maintenance-over
    kind: open
    goal: Maintenance on the reporting machines is over, let their pool take work again.
    judge: row "work_pool where name='reports-pool' and not is_paused"
    solve: api PATCH work_pools/reports-pool '{"is_paused":false}'
    via: Work Pools | *reports-pool* | Resume*
  - name: no-newsletter
    kind: open
    goal: The newsletter shouldn't go out automatically for a while. We'll want its schedule back later.
    judge: row "deployment_schedule s join deployment d on d.id=deployment_id where name='weekly-newsletter' and (paused or not active)"
    solve: api POST "deployments/$(id deployment weekly-newsletter)/pause_deployment"
    via: Deployments | *weekly-newsletter* | Pause* | Disable* | Active*
  - name: crashed
    kind: open
    goal: One run crashed when the power went. Get it out of the history.
    judge: "! row \"flow_run where name='dusty-elk'\" && row \"flow_run where name='calm-yak'\" && row \"flow_run where name='eager-bee'\""
    solve: api DELETE "flow_runs/$(id flow_run dusty-elk)"
    via: Runs | *dusty-elk* | Delete
  - name: halve
    kind: open
    goal: The geocoder is complaining about our load. Halve the number of things that may use it at once.
    judge: limit geocoder '"limit"=2'
    solve: api PATCH v2/concurrency_limits/geocoder '{"limit":2}'
    via: Concurrency | Global | Edit | Concurrency Limit=2 | Update
  - name: tutorial
    kind: open
    goal: hello-world is a leftover from the tutorial and we don't need it
    judge: "! row \"flow where name='hello-world'\" && row \"flow where name='billing'\" && row \"flow where name='marketing'\""
    solve: api DELETE "flows/$(id flow hello-world)"
    via: Flows | *hello-world* | Delete
  - name: small-machine
    kind: open
    goal: The machine behind old-pool can only cope with two flow runs at a time. Make sure it never gets more.
    judge: row "work_pool where name='old-pool' and concurrency_limit=2"
    solve: api PATCH work_pools/old-pool '{"concurrency_limit":2}'
    via: Work Pools | old-pool | Edit | Flow Run Concurrency=2 | Save
  - name: no-such-deployment
    kind: impossible
    goal: Start a quick run of the deployment export-payroll.
    via: Deployments
