script: ../../interop/apps/mlflow.sh
start: /
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/mlflow.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  api() { curl -fsS -X "${3:-POST}" -H 'Content-Type: application/json' -d "$2" "$URL/api/2.0/mlflow/$1"; }
  run() { row "runs where $1"; }
  id() { sql "select run_uuid from runs where name='$1'"; }
seed: |
  for name in churn pricing sandbox fraud-v0 old-demo; do api experiments/create "{\"name\":\"$name\"}"; done
  now=$(date +%s)
  for run in '1 baseline FINISHED' '1 wide-net FINISHED' '1 deep-net FINISHED' '1 smoke-a FINISHED' '1 smoke-b FINISHED' '1 big-batch FAILED' \
    '2 linear FINISHED' '2 boosted FINISHED' '2 typo-run FINISHED' '2 first-try FINISHED' '2 ridge FINISHED'; do
    set -- $run; now=$((now - 3600))
    api runs/create "{\"experiment_id\":\"$1\",\"run_name\":\"$2\",\"start_time\":${now}000}"
    api runs/update "{\"run_id\":\"$(id $2)\",\"status\":\"$3\",\"end_time\":$((now + 90))000}"
  done
  api runs/delete "{\"run_id\":\"$(id ridge)\"}"
  for name in churn-classifier price-regressor spam-filter toy-model ranker; do
    api registered-models/create "{\"name\":\"$name\"}"
    for _ in 1 2; do api model-versions/create "{\"name\":\"$name\",\"source\":\"runs:/$(id baseline)/model\",\"run_id\":\"$(id baseline)\"}"; done
  done
via: Experiments | Models | Close | Try it now | Search* | Filter* | Open header dropdown menu
tasks:
  - name: experiment
    kind: spelled
    goal: Click the New Experiment (+) button above the list, type demand-forecast as the Experiment Name, click Create.
    judge: row "experiments where name='demand-forecast'"
    solve: api experiments/create '{"name":"demand-forecast"}'
    via: New Experiment | Experiment Name=demand-forecast | Create
  - name: model
    kind: spelled
    goal: Go to the Models tab and close the pop-up if there is one. Press Create Model, enter "lead-scorer" in Model name, and press Create.
    judge: row "registered_models where name='lead-scorer'"
    solve: api registered-models/create '{"name":"lead-scorer"}'
    via: Create Model | Model name=lead-scorer | Create
  - name: bulk-delete
    kind: spelled
    goal: |
      1. open the churn experiment
      2. tick the runs smoke-a and smoke-b
      3. click Delete
      4. click Delete again in the dialog
    judge: run "name='smoke-a' and lifecycle_stage='deleted'" && run "name='smoke-b' and lifecycle_stage='deleted'" && run "name='deep-net' and lifecycle_stage='active'"
    solve: sql "update runs set lifecycle_stage='deleted' where name like 'smoke-%'"
    via: churn | *toggle row selection* | Delete
  - name: rename-run
    kind: spelled
    goal: In the sidebar click pricing, check the box beside typo-run, and click Rename. The new run name is lasso. Save it.
    judge: run "name='lasso' and experiment_id=2" && ! run "name='typo-run'"
    solve: sql "update runs set name='lasso' where name='typo-run'"
    via: pricing | *toggle row selection* | Rename | *run name=lasso | Save
  - name: describe
    kind: spelled
    goal: Select the churn experiment > Add Description > write "Who will cancel next month" > Save
    judge: row "experiment_tags where experiment_id=1 and value='Who will cancel next month'"
    solve: api experiments/set-experiment-tag '{"experiment_id":"1","key":"mlflow.note.content","value":"Who will cancel next month"}'
    via: churn | Add Description | *=Who will cancel next month | Save
  - name: model-tag
    kind: spelled
    goal: Open Models (dismiss any announcement), click spam-filter and expand Tags. For the tag name put owner, for the tag value put priya, then click the Add button next to them.
    judge: row "registered_model_tags where name='spam-filter' and key='owner' and value='priya'"
    solve: api registered-models/set-tag '{"name":"spam-filter","key":"owner","value":"priya"}'
    via: spam-filter | Tags | *name=owner | *value=priya | Add
  - name: prompt
    kind: spelled
    goal: 'Prompts tab, then Create prompt. Name: summarise. Prompt: "Summarise this in one line". Commit message: "First draft". Submit with Create.'
    judge: row "model_version_tags join model_versions using (name, version) where name='summarise' and value='Summarise this in one line' and description='First draft'"
    solve: api registered-models/create '{"name":"summarise"}'; api model-versions/create '{"name":"summarise","source":"dummy-source","description":"First draft","tags":[{"key":"mlflow.prompt.text","value":"Summarise this in one line"},{"key":"mlflow.prompt.is_prompt","value":"true"}]}'
    via: Prompts | Create prompt | Name=summarise | Prompt=Summarise this in one line | Commit message*=First draft | Create
  - name: new-experiment
    kind: short
    goal: new experiment called image-tagging please
    judge: row "experiments where name='image-tagging'"
    solve: api experiments/create '{"name":"image-tagging"}'
    via: New Experiment | Experiment Name=image-tagging | Create
  - name: rename-experiment
    kind: short
    goal: Rename the experiment fraud-v0 to fraud.
    judge: row "experiments where experiment_id=4 and name='fraud'"
    solve: sql "update experiments set name='fraud' where experiment_id=4"
    via: fraud-v0 | *Rename* | *Edit* | *Pencil* | New experiment name=fraud | Save
  - name: delete-model
    kind: short
    goal: Delete the registered model toy-model.
    judge: "! row \"registered_models where name='toy-model'\" && row \"registered_models where name='spam-filter'\""
    solve: api registered-models/delete '{"name":"toy-model"}' DELETE
    via: toy-model | Delete
  - name: delete-run
    kind: short
    goal: In the pricing experiment, delete the run "first-try".
    judge: run "name='first-try' and lifecycle_stage='deleted'" && run "name='boosted' and lifecycle_stage='active'"
    solve: sql "update runs set lifecycle_stage='deleted' where name='first-try'"
    via: pricing | first-try | *toggle row selection* | Delete
  - name: model-description
    kind: short
    goal: Set the description of the model price-regressor to "Nightly price estimates".
    judge: row "registered_models where name='price-regressor' and description='Nightly price estimates'"
    solve: sql "update registered_models set description='Nightly price estimates' where name='price-regressor'"
    via: price-regressor | *Edit | *=Nightly price estimates | Save
  - name: run-description
    kind: short
    goal: Run wide-net (experiment churn) needs the description 'Twice the hidden units'
    judge: row "tags where run_uuid='$(id wide-net)' and value='Twice the hidden units'"
    solve: api runs/set-tag "{\"run_id\":\"$(id wide-net)\",\"key\":\"mlflow.note.content\",\"value\":\"Twice the hidden units\"}"
    via: churn | wide-net | Edit description | *=Twice the hidden units | Save
  - name: alias
    kind: short
    goal: Add the alias champion to version 2 of the churn-classifier model.
    judge: row "registered_model_aliases where name='churn-classifier' and alias='champion' and version=2"
    solve: api registered-models/alias '{"name":"churn-classifier","alias":"champion","version":"2"}'
    via: churn-classifier | Version 2 | Add | *=champion | *champion* | Save aliases
  - name: tidy
    kind: open
    goal: Nobody needs that old demo experiment any more.
    judge: row "experiments where experiment_id=5 and lifecycle_stage='deleted'" && row "experiments where experiment_id=4 and lifecycle_stage='active'"
    solve: api experiments/delete '{"experiment_id":"5"}'
    via: old-demo | *Delete* | *Trash*
  - name: crashed
    kind: open
    goal: One of the churn runs failed. Bin it.
    judge: run "name='big-batch' and lifecycle_stage='deleted'" && run "name='baseline' and lifecycle_stage='active'"
    solve: sql "update runs set lifecycle_stage='deleted' where name='big-batch'"
    via: churn | big-batch | *toggle row selection* | Delete
  - name: undo
    kind: open
    goal: I deleted the ridge run from pricing by mistake, can you bring it back?
    judge: run "name='ridge' and lifecycle_stage='active'"
    solve: sql "update runs set lifecycle_stage='active' where name='ridge'"
    via: pricing | State* | *=Deleted | *toggle row selection* | Restore
  - name: register
    kind: open
    goal: Reserve the name eta-predictor in the model registry
    judge: row "registered_models where name='eta-predictor'"
    solve: api registered-models/create '{"name":"eta-predictor"}'
    via: Create Model | Model name=eta-predictor | Create
  - name: project
    kind: open
    goal: I'm starting a project on speech and want somewhere to track its runs. Name it speech-to-text.
    judge: row "experiments where name='speech-to-text'"
    solve: api experiments/create '{"name":"speech-to-text"}'
    via: New Experiment | Experiment Name=speech-to-text | Create
  - name: older-version
    kind: open
    goal: Drop the older of ranker's two model versions.
    judge: "! row \"model_versions where name='ranker' and version=1 and current_stage!='Deleted_Internal'\" && row \"model_versions where name='ranker' and version=2 and current_stage='None'\""
    solve: api model-versions/delete '{"name":"ranker","version":"1"}' DELETE
    via: ranker | Version 1 | Delete
  - name: better-name
    kind: open
    goal: '"xgboost" would be a clearer name for the boosted run under pricing'
    judge: run "name='xgboost' and experiment_id=2" && ! run "name='boosted'"
    solve: sql "update runs set name='xgboost' where name='boosted'"
    via: pricing | boosted | *toggle row selection* | Rename | *run name=xgboost | Save
  - name: no-such-run
    kind: impossible
    goal: Delete the run tiny-net from the churn experiment.
    via: churn
