# Made by scripts/regenerate from apps/cli/option_table.cpp. Do not edit.

_luoshu() {
  local word=${COMP_WORDS[COMP_CWORD]} words= before= option= operands=() each
  # Finds the operands so far, and the option that waits for its value. Bash makes three words of --name=value.
  for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $each == = ]]; then
      continue
    elif [[ $option ]]; then
      option=
    elif [[ ' -o --with --given --rule --omit --values --sum --orthogonal-to --up-to --blank --labels --range --columns --encoding --size --by --journal --shard --limit --minimise --maximise --method --second-values --squares --subjects --design --clues --difficulty --operations --replace --answers --to --format --title --output --threads --engine --time-limit --seed --lang ' == *" $each "* ]]; then
      option=$each
    elif [[ $each != -?* ]]; then
      operands+=("$each")
    fi
  done
  [[ $word == = ]] && word=
  [[ $option == --with && $word == *,* ]] && before=${word%,*}, word=${word##*,}
  case $option in
    --with) words='pandiagonal associative most-perfect bimagic concentric corners quadrants centre first-row reduced diagonal symmetric idempotent row-complete self-orthogonal' ;;
    --up-to) words='symmetry isotopy main-class rearrangement equivalence' ;;
    --labels) words='none top left both' ;;
    --method) words='siamese lux strachey bordered matlab cyclic williams orthogonal youden' ;;
    --design) words='williams orthogonal youden' ;;
    --difficulty) words='easy medium hard expert' ;;
    --to) words='minizinc cnf' ;;
    --format) words='text line csv json markdown latex svg html long compact toml fieldbook' ;;
    --engine) words='auto plain search lines graphs sat local roots beliefs lanes orbits' ;;
    --lang) words='en zh' ;;
    '')
      if [[ $word == -* ]]; then
        case ${operands[0]-} in
          count) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --up-to --blank --labels --range --columns --encoding --size --by --formula --double-check --force --journal --shard --format --output --threads --engine --time-limit --seed --lang --stats --quiet --help --version' ;;
          list) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --up-to --blank --labels --range --columns --encoding --size --force --limit --unordered --format --title --output --threads --engine --time-limit --seed --lang --stats --quiet --help --version' ;;
          solve) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --up-to --blank --labels --range --columns --encoding --size --least --unique --steps --minimise --maximise --value-only --format --title --output --threads --engine --time-limit --seed --lang --stats --quiet --help --version' ;;
          check) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --up-to --blank --labels --range --columns --encoding --size --totals --all --design --format --title --output --threads --time-limit --seed --lang --stats --quiet --help --version' ;;
          estimate) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --up-to --blank --labels --range --columns --encoding --size --format --output --threads --engine --time-limit --seed --lang --stats --quiet --help --version' ;;
          make) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --blank --labels --range --columns --encoding --size --method --second-values --squares --serpentine --format --title --output --threads --time-limit --seed --lang --stats --quiet --help --version' ;;
          sample) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --blank --labels --range --columns --encoding --size --limit --method --second-values --squares --subjects --serpentine --format --title --output --threads --engine --time-limit --seed --lang --stats --quiet --help --version' ;;
          generate) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --blank --labels --range --columns --encoding --size --limit --clues --difficulty --symmetric --operations --replace --answers --format --title --output --threads --engine --time-limit --seed --lang --stats --quiet --help --version' ;;
          grade) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --blank --labels --range --columns --encoding --size --format --output --threads --time-limit --seed --lang --stats --quiet --help --version' ;;
          book) words='--answers --format --title --output --threads --time-limit --seed --lang --stats --quiet --help --version' ;;
          explain) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --up-to --blank --labels --range --columns --encoding --size --compare --output --threads --engine --time-limit --seed --lang --stats --quiet --help --version' ;;
          export) words='--with --given --rule --omit --values --repeats --distinct --sum --orthogonal-to --blank --labels --range --columns --encoding --size --minimise --maximise --to --output --threads --time-limit --seed --lang --stats --quiet --help --version' ;;
          show) words='--blank --labels --range --columns --encoding --size --serpentine --format --title --output --threads --time-limit --seed --lang --stats --quiet --help --version' ;;
          classify) words='--blank --labels --range --columns --encoding --size --format --output --threads --time-limit --seed --lang --stats --quiet --help --version' ;;
          merge) words='--format --output --threads --time-limit --seed --lang --stats --quiet --help --version' ;;
          judge) words='--force --output --threads --engine --time-limit --seed --lang --stats --quiet --help --version' ;;
          *) words='--help --version' ;;
        esac
      elif ((${#operands[@]} == 1)); then
        case ${operands[0]} in
          count) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          list) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          solve) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          check) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          estimate) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          make) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          sample) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          generate) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          grade) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          book) words='' ;;
          explain) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          export) words='magic semimagic latin sudoku calcudoku killer jigsaw futoshiki triangle star hexagon cube grid cells' ;;
          show) words='' ;;
          classify) words='' ;;
          merge) words='' ;;
          judge) words='latin lanqiao-magic4 p1274' ;;
        esac
      elif ((${#operands[@]} == 0)); then
        words='count list solve check estimate make sample generate grade book explain export show classify merge judge'
      fi
      ;;
  esac
  COMPREPLY=($(compgen -P "$before" -W "$words" -- "$word"))
}
complete -o default -F _luoshu luoshu
