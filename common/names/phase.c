/*
 * The front end turns source into the compiler's intermediate code, the optimiser improves that,
 * and the code generator turns it into machine code. Only the outermost timers of a phase need a
 * line, unless the compiler's report is flat.
 */
#include "common/names/phase.h"

#include <fnmatch.h>
#include <stdbool.h>
#include <string.h>

#include "common/base/alloc.h"

struct phase_rule {
	const char *group;
	enum phase phase;
	const char *const *names; /* ends with NULL */
};

/* clang-format off */
#define RULE(group, phase, ...) { group, PHASE_##phase, (const char *const[]){ __VA_ARGS__, NULL } }

/* Groups and names are shell patterns, and the first that match decide. */
static const struct phase_rule rules[] = {
	/* GCC's plugin. The finer timers of --detail inherit. */
	RULE("phase", FRONT_END, "parse", "instantiate"),
	RULE("phase", OPTIMISER, "lower", "ipa"),
	RULE("phase", CODE_GENERATOR, "backend", "variables", "debug information", "finish"),
	RULE("gimple", OPTIMISER, "*"),
	RULE("ipa", OPTIMISER, "*"),
	RULE("rtl", CODE_GENERATOR, "*"),

	/* GCC's -ftime-report. Its code generator begins where GIMPLE is expanded to RTL. */
	RULE("", FRONT_END, "preprocessing", "lexical analysis", "parser*", "template instantiation",
	     "constant expression evaluation", "constraint *", "module *", "PCH *", "*name lookup",
	     "*overload resolution"),
	RULE("", OPTIMISER, "tree *", "ipa *", "gimple *", "callgraph *", "Graphite*", "analyzer*",
	     "lto*", "whopr *", "*inlining*", "inline *", "integration", "dominator optimization",
	     "dominance *", "control dependences", "backwards jump threading", "alias stmt walking",
	     "isolate er*oneous paths", "PHI merge", "loopless fn", "scev constant prop",
	     "loop splitting", "loop versioning", "unroll and jam", "complete unrolling",
	     "scalar cleanup", "predictive commoning", "transactional memory", "branch prediction",
	     "auto profile", "tracer", "split paths", "if to switch conversion", "store merging",
	     "uninit var analysis", "straight-line strength reduction", "vtable verification",
	     "address lowering", "access analysis", "early local passes", "remove unused locals",
	     "unaccounted optimizations", "address taken", "rebuild frequencies",
	     "repair loop structures", "verify loop closed", "CFG verifier"),
	RULE("", CODE_GENERATOR, "out of ssa", "expand", "expand vars", "post expand cleanups",
	     "initialize rtl", "df *", "LRA *", "integrated RA", "reload*", "register *",
	     "cfg construction", "cfg cleanup", "trivially dead code", "alias analysis", "jump",
	     "rebuild jump labels", "lower subreg", "forward prop", "CSE*", "CPROP", "PRE", "LSM",
	     "dead code elimination", "dead store elim?", "loop analysis", "loop init", "loop fini",
	     "loop invariant motion", "loop unrolling", "loop doloop", "code hoisting", "web",
	     "auto inc dec", "*combiner", "if-conversion*", "mode switching", "scheduling*",
	     "sms modulo scheduling", "live range shrinkage", "early rematerialization", "ree",
	     "ext dce", "fold mem offsets", "load CSE after reload", "thread pro- & epilogue",
	     "combine stack adjustments", "peephole 2", "rename registers", "hard reg cprop",
	     "machine dep reorg", "delay branch sched", "reorder blocks", "shorten branches",
	     "reg stack", "final", "varconst", "variable output", "symout", "variable tracking",
	     "var-tracking *", "rest of compilation", "unaccounted post reload",
	     "unaccounted late compilation", "verify RTL sharing"),

	/*
	 * MLIR. Its passes have free names, so all work inside a pipeline is the optimiser's, except
	 * the conversions that lower one dialect to another.
	 */
	RULE("", FRONT_END, "Parser"),
	RULE("", CODE_GENERATOR, "Convert[A-Z]*To[A-Z]*", "[A-Z]*To[A-Z]*Conversion*",
	     "[A-Z]*To[A-Z]*Lowering*", "ReconcileUnrealizedCasts*"),
	RULE("", OPTIMISER, "'*' Pipeline", "Pipeline Collection *", "Canonicalizer", "Inliner",
	     "SymbolDCE", "SCCP", "Mem2Reg", "SROA", "LoopInvariantCodeMotion"),

	/* Clang, lld, opt and llc, recorded or in a time trace. Making IR is the front end's work. */
	RULE("", FRONT_END, "Frontend", "Source", "Parse[A-Z]*", "Instantiate[A-Z]*",
	     "PerformPendingInstantiations", "CodeGen Function"),
	RULE("", OPTIMISER, "Optimizer", "PerFunctionPasses", "PerModulePasses", "PassManager<*",
	     "*PassAdaptor", "*PassAdaptor<*", "[A-Z]*[! ]Pass", "[A-Z]*[! ]Pass<*"),
	RULE("", CODE_GENERATOR, "Backend", "CodeGenPasses", "OptModule", "OptFunction"),

	/* LLVM's tables of timers, as text and as JSON. A pass on IR is named after its class. */
	RULE("Clang*time report", FRONT_END, "Front end", "LLVM IR generation", "Clang front-end timer"),
	RULE("Clang time report", OPTIMISER, "Optimizer"),
	RULE("Clang time report", CODE_GENERATOR, "Machine code generation"),
	RULE("Miscellaneous Ungrouped Timers", FRONT_END, "LLVM IR Generation Time"),
	RULE("Miscellaneous Ungrouped Timers", CODE_GENERATOR, "Code Generation Time"),
	RULE("clang", FRONT_END, "frontend", "irgen"),
	RULE("clang", OPTIMISER, "optimizer"),
	RULE("clang", CODE_GENERATOR, "codegen"),
	RULE("misc", FRONT_END, "irgen"),
	RULE("misc", CODE_GENERATOR, "codegen"),
	RULE("LLVM IR Parsing", FRONT_END, "*"),
	RULE("irparse", FRONT_END, "*"),
	RULE("[Pp]ass*", CODE_GENERATOR, "ReachingDefAnalysis"),
	RULE("[Pp]ass*", OPTIMISER, "*[! ]Pass", "*[! ]Pass<*", "*[! ]Analysis", "*[! ]AA",
	     "*AnalysisManagerProxy<*", "MemProf*", "InjectTLIMappings", "CoroConditionalWrapper"),
	RULE("Pass execution timing report", CODE_GENERATOR, "*"),
	RULE("pass", CODE_GENERATOR, "*"),
	RULE("Analysis execution timing report", OPTIMISER, "*"),
	RULE("analysis", OPTIMISER, "*"),
	RULE("Instruction Selection and Scheduling", CODE_GENERATOR, "*"),
	RULE("Register Allocation", CODE_GENERATOR, "*"),
	RULE("DWARF Emission", CODE_GENERATOR, "*"),
	RULE("sdag", CODE_GENERATOR, "*"),
	RULE("regalloc", CODE_GENERATOR, "*"),
	RULE("dwarf", CODE_GENERATOR, "*"),

	/* rustc. It runs LLVM on other threads, and waits for all of it in one timer. */
	RULE("", FRONT_END, "parse_crate", "crate_injection", "macro_expand_crate", "expand_crate",
	     "AST_validation", "*resolve_crate", "*_checking", "*_checking_[0-9]", "type_check_crate",
	     "type_collecting", "hir_lowering", "drop_ast", "codegen_crate", "codegen_to_LLVM_IR",
	     "monomorphization_*", "generate_crate_metadata"),
	RULE("", OPTIMISER, "MIR_optimization", "LLVM_thinlto", "LLVM_fatlto"),
	RULE("", CODE_GENERATOR, "finish_ongoing_codegen", "LLVM_passes"),

	/* Go. Its back end optimises and emits each function under one timer. */
	RULE("", OPTIMISER, "fe:inlining", "fe:devirtualize*", "fe:escapes", "fe:pgo*"),
	RULE("", FRONT_END, "fe", "fe:*"),
	RULE("", CODE_GENERATOR, "be", "be:*"),

	/* GHC, whose parser has the same name as MLIR's. */
	RULE("", FRONT_END, "Chasing dependencies", "Renamer/typechecker", "Desugar", "systool:cpp",
	     "systool:pp", "systool:unlit"),
	RULE("", OPTIMISER, "Simplifier", "Specialise", "SpecConstr", "Float out*", "Float inwards",
	     "Demand analysis*", "Called arity analysis", "Constructed Product Result analysis",
	     "Worker Wrapper binds", "Exitification transformation", "Common sub-expression",
	     "Liberate case", "Static argument", "CoreTidy", "systool:opt"),
	RULE("", CODE_GENERATOR, "CorePrep", "CoreToStg", "CodeGen", "LLVM CodeGen", "systool:llc",
	     "systool:as"),

	/* nvcc. One row has all stages of cicc, and one those of the host's compiler. */
	RULE("", FRONT_END, "cudafe++", "* (preprocessing*)"),
	RULE("", OPTIMISER, "cicc"),
	RULE("", CODE_GENERATOR, "ptxas"),

	/* Open64. Its front end is another program, with no timers. */
	RULE("", OPTIMISER, "Pre-optimize", "Global optimize", "Loop Nest Optimization",
	     "Olimit Region Insertion", "WHIRL SSA PreOPT Emitter", "Build Class Hierarchy",
	     "Tag propagation"),
	RULE("", CODE_GENERATOR, "Total Code Generator", "Lowering WHIRL"),

	/* Subzero */
	RULE("", FRONT_END, "parse", "parse[A-Z]*", "convertToIce", "llvmConvert", "wasmGenIce"),
	RULE("", OPTIMISER, "localCse", "loadOpt", "doAddressOpt", "findRMW"),
	RULE("", CODE_GENERATOR, "translate", "translateFunctions", "O2", "Om1", "genCode", "genFrame",
	     "regAlloc", "linearScan", "liveness*", "liveRange", "*PhiLowering", "emit", "emit[A-Z]*",
	     "writeELF"),

	/* Graal, whose "FrontEnd" runs the optimiser's tiers. */
	RULE("", FRONT_END, "Phase*_GraphBuilderPhase*"),
	RULE("", OPTIMISER, "FrontEnd", "PhaseTime_*", "PhaseMemUse_*"),
	RULE("", CODE_GENERATOR, "BackEnd", "EmitLIR", "EmitCode", "LIRPhase*", "LSStackSlotAllocator*"),
};
/* clang-format on */

/* Does the text hold each run of the pattern's plain characters? */
static bool has_plain_parts(const char *pattern, const char *text)
{
	while (*pattern != '\0') {
		const size_t length = strcspn(pattern, "*?[");

		if (length > 0 && memmem(text, strlen(text), pattern, length) == NULL)
			return false;
		pattern += length;
		pattern += *pattern == '[' ? strcspn(pattern, "]") : 0;
		pattern += *pattern != '\0';
	}
	return true;
}

/* In a UTF-8 locale fnmatch converts both strings first, so quicker tests come before it. */
static bool matches(const char *pattern, const char *text)
{
	if (*pattern != *text && *pattern != '*' && *pattern != '[')
		return false;
	return strcmp(pattern, "*") == 0 || strcmp(pattern, text) == 0 ||
	       (has_plain_parts(pattern, text) && fnmatch(pattern, text, 0) == 0);
}

enum phase phase_of_timer(const char *group, const char *name)
{
	for (const struct phase_rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
		if (!matches(rule->group, group))
			continue;
		for (const char *const *pattern = rule->names; *pattern != NULL; pattern++)
			if (matches(*pattern, name))
				return rule->phase;
	}
	return PHASE_INHERITED;
}

const char *phase_name(enum phase phase)
{
	static const char *const names[] = {
		[PHASE_INHERITED] = "other",	 [PHASE_FRONT_END] = "front end",
		[PHASE_OPTIMISER] = "optimiser", [PHASE_CODE_GENERATOR] = "code generator",
		[PHASE_OTHER] = "other",
	};

	return names[phase];
}
