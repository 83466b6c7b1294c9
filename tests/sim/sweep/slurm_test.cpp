// `earsim sweep --executor slurm`.
#include "sim/sweep/sweep_bench.hpp"

namespace earsim::test {
namespace {

/// Stands in for what a private cluster cannot show in seconds, or without a database. Its sbatch
/// does `first`, with the array's size in $tasks, runs each task at once, and then does `last`.
std::string mock_cluster(const SweepBench& bench, const std::string& first,
                         const std::string& last) {
  bench.folder.write("bin/scontrol", "#!/bin/sh\necho '\nMaxArraySize = 1001'");
  bench.folder.write("bin/squeue", "#!/bin/sh");
  bench.folder.write("bin/scancel", "#!/bin/sh");
  bench.folder.write("bin/sbatch", fmt::format(R"sh(#!/bin/bash
range=${{!#}}; tasks=$((${{range#*0-}} + 1)); script=$(cat)
{}
for ((task = 0; task < tasks; ++task)); do SLURM_ARRAY_TASK_ID=$task sh -c "$script"; done
{}
echo 7)sh",
                                               first, last));
  return "chmod +x bin/*; PATH=$PWD/bin:$PATH\n"
         "earsim sweep --executor slurm --json - --audio a.wav --vary clock=1MHz..4MHz:1MHz ";
}

const std::vector<json> kFourPassed(4, "ok");

TEST_CASE("an array shrinks to the jobs that the user may have in Slurm's queue", "[sweep]") {
  const SweepBench bench;
  const std::string sweep = mock_cluster(
      bench, "((tasks < 3)) || { echo 'sbatch: error: AssocMaxSubmitJobLimit' >&2; exit 1; }", "");
  const ProcessResult result = bench.shell(sweep + "--batch 1 -o out");
  REQUIRE_THAT(result.errors, ContainsText("as an array of 2"));
  CHECK(column(json::parse(result.output), "status") == kFourPassed);
}

TEST_CASE("what a Slurm task finished before it was killed counts", "[sweep]") {
  const SweepBench bench;
  const ProcessResult result =
      bench.shell(mock_cluster(bench, "", "rm out/slurm/*/*.out") + "-o out");
  CHECK(column(json::parse(result.output), "status") == kFourPassed);
  CHECK_FALSE(is_folder(bench.folder.path("out/slurm")));
}

TEST_CASE("tasks that keep failing give their last words, and keep their logs", "[sweep]") {
  const SweepBench bench;
  const std::string sweep =
      mock_cluster(bench, "script=${script/ sweep / sweep --no-such-option }", "");
  const json point = json::parse(bench.shell(sweep + "-o out").output)["points"][0];
  CHECK(point["status"] == "crashed");
  CHECK_THAT(point["reason"].get<std::string>(), ContainsText("lost 3 times; it said: "));
  CHECK(bench.shell("ls out/slurm/*/0.log").status == 0);
}

TEST_CASE("Slurm's tasks take any name, and leave the user's own slurm folder", "[sweep]") {
  const SweepBench bench;
  bench.folder.write("slurm/my_job.sh", "mine");
  const ProcessResult result =
      bench.shell("earsim new ./-odd >&2\n" + mock_cluster(bench, "", "") + "-o . -- -odd");
  const json sweep = json::parse(result.output);
  CHECK(column(sweep, "status") == kFourPassed);
  CHECK(bench.shell(sweep["points"][0]["command"]).status == 0);
  CHECK(list_folder(bench.folder.path("slurm")) == std::vector<std::string>{"my_job.sh"});
}

// These need a cluster: `./dev slurm test` starts one, whose MaxArraySize is 4, and runs them.

TEST_CASE("Slurm gives the local results, within MaxArraySize", "[.slurm]") {
  const SweepBench bench;
  std::filesystem::rename(bench.folder.path("a.wav"), bench.folder.path("it's $a.wav"));
  const std::string arguments =
      "--audio \"it's \\$a.wav\" --vary clock=0.3MHz..2.3MHz:0.4MHz --vary supply=1V,1.1V "
      "--vary memory.program=16,4096";
  const json local = bench.sweep("-o local " + arguments);
  const std::string on_slurm = "-o '50% out' --executor slurm --batch 1 " + arguments;
  const json remote = bench.sweep(on_slurm);
  CHECK(remote["points"] == local["points"]);
  CHECK(simulations(remote) == 6);
  CHECK_THAT(bench.shell("earsim sweep " + on_slurm).errors, !ContainsText("submitted"));
}

/// Starts a sweep whose tasks wait in the queue, and goes on once they are there.
constexpr const char* kHeldSweep =
    "set -m; scontrol update PartitionName=all State=DOWN\n"
    "trap 'scontrol update PartitionName=all State=UP' EXIT\n"
    "earsim sweep --audio a.wav -o out --vary cfx.macs=1,2 --executor slurm --batch 1 --json - &\n"
    "until job=$(squeue -h -o %F); [[ $job || -z $(jobs -r) ]]; do sleep 0.05; done\n";

TEST_CASE("a lost Slurm task is submitted again", "[.slurm]") {
  const SweepBench bench;
  const ProcessResult result =
      bench.shell(std::string(kHeldSweep) +
                  "scancel ${job}_1; scontrol update PartitionName=all State=UP; wait $!");
  CHECK_THAT(result.errors, ContainsText("Slurm lost 1 of 2"));
  CHECK(column(json::parse(result.output), "status") == std::vector<json>{"ok", "ok"});
}

TEST_CASE("Ctrl-C leaves no Slurm task", "[.slurm]") {
  const ProcessResult result =
      SweepBench().shell(std::string(kHeldSweep) + "kill -INT $!; wait $!; echo $?; squeue -h");
  CHECK(result.output == "130\n");
}

TEST_CASE("the user's defaults for squeue and scancel hide no task", "[.slurm]") {
  const ProcessResult result = SweepBench().shell(
      "set -m; scontrol update PartitionName=all State=DOWN\n"
      "trap 'scontrol update PartitionName=all State=UP' EXIT\n"
      "SQUEUE_STATES=RUNNING SCANCEL_STATE=RUNNING \\\n"
      "  earsim sweep --audio a.wav -o out --vary cfx.macs=1,2 --executor slurm 2>errors &\n"
      "until grep -qs -e 'holds' -e lost errors || [[ -z $(jobs -r) ]]; do sleep 0.05; done\n"
      "kill -INT $!; wait $!; squeue -h; cat errors >&2");
  CHECK(result.output.empty());
  CHECK_THAT(result.errors, ContainsText("Slurm holds the tasks back: PartitionDown"));
  CHECK_THAT(result.errors, !ContainsText("lost"));
}

}  // namespace
}  // namespace earsim::test
