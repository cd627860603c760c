//! A worker, from within.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::launch::Launch;
use super::line::Line;
use super::messages::{PROTOCOL, Question, READY, Reply};
use super::os;
use super::questions::{Cover, Examine, Show, Shrink, Sight};
use super::replayer::{Care, Replayer};
use super::run::Run;
use super::watchdog::{Allowance, Guarded, Overrun, watch_over};
use super::wire::Wire;
use crate::check::{RunMode, catch_panic};
use crate::history::{Actor, Suite, Watch};

/// Takes a question's bytes to those of its answer.
type Handler<'a> = Box<dyn Fn(&Server<'a>, &[u8]) -> Result<Box<[u8]>, String> + Sync + 'a>;

/// Answers a parent's questions about one suite.
pub struct Server<'a> {
    suite: &'a dyn Suite,
    allowance: Allowance,
    line: &'static Line,
    announce: &'static (dyn Fn(Actor, Option<&[u8]>) + Sync),
    handlers: Vec<(&'static str, Handler<'a>)>,
    guarded: Mutex<Option<Guarded<'static>>>,
    has_seen_hang: Arc<AtomicBool>,
}

/// Without its parent, a worker has nothing left to do.
fn reply(line: &Line, message: &impl Wire) {
    if line.send(message).is_err() {
        std::process::exit(1);
    }
}

impl<'a> Server<'a> {
    /// Knows the [questions](super::questions) for any suite.
    pub(crate) fn new(suite: &'a dyn Suite, allowance: Allowance, line: &'static Line) -> Self {
        let announce =
            move |actor, input: Option<&[u8]>| reply(line, &Reply::Starting(actor, input.map(Box::from)));
        let mut server = Self {
            suite,
            allowance,
            line,
            announce: Box::leak(Box::new(announce)),
            handlers: Vec::new(),
            guarded: Mutex::default(),
            has_seen_hang: Arc::default(),
        };
        server.on(|server, Run { history, solvers, mode, solver, oracle }| {
            // Announcements cost too much for a quick run.
            let watch = server.watch(false, mode == RunMode::Confirmed);
            Ok(server.guard(watch, solver, oracle, &|watch| {
                server.suite.judge(&history, solvers.clone(), mode, watch)
            }))
        });
        server.on(|server, Sight { workers, history }| server.replayer(workers).sight(&history));
        server.on(|server, Examine { workers, history }| server.replayer(workers).examine(&history));
        server.on(|server, Shrink { workers, sighting, stage }| {
            server.replayer(workers).shrink(&sighting, stage)
        });
        server.on(|server, Show { workers, history }| {
            let failures = server.replayer(workers).run_each(&history)?;
            Ok((server.suite.show(&history, &failures), failures.iter().any(Option::is_some)))
        });
        server.on(|server, Cover { workers, histories }| {
            let replayer = server.replayer(workers);
            for history in &histories {
                replayer.run(history, Care::QUICK)?;
            }
            Ok(())
        });
        server
    }

    fn replayer(&self, workers: Launch) -> Replayer<'a> {
        Replayer::new(self.suite, self.allowance, workers).remembering(self.has_seen_hang.clone())
    }

    /// Teaches it a question.
    pub(crate) fn on<Q: Question>(
        &mut self,
        answer: impl Fn(&Self, Q) -> Result<Q::Answer, String> + Sync + 'a,
    ) {
        let handler = move |server: &Self, mut bytes: &[u8]| {
            let question = Q::take(&mut bytes).ok_or("a question is not understood")?;
            Ok(answer(server, question)?.to_bytes())
        };
        self.handlers.push((Q::NAME, Box::new(handler)));
    }

    pub(crate) fn watch(&self, keeps_journal: bool, announces: bool) -> Watch<'static> {
        Watch::new(keeps_journal, announces.then_some(self.announce))
    }

    /// Does the work under the watchdog, which ends this process if a call runs away.
    pub(crate) fn guard<T>(
        &self,
        watch: Watch<'static>,
        solver: Allowance,
        oracle: Allowance,
        work: &dyn Fn(&Watch) -> T,
    ) -> T {
        let watch = Arc::new(watch);
        *self.guarded.lock().expect("no panic while locked") =
            Some(Guarded { watch: watch.clone(), solver, oracle });
        let result = work(&watch);
        *self.guarded.lock().expect("no panic while locked") = None;
        result
    }

    /// Answers until the parent hangs up, and then ends the process.
    pub(crate) fn run(self, name: &str) -> ! {
        let parent = os::parent_id();
        let end_with_parent = || {
            if os::parent_id() != parent {
                std::process::exit(1);
            }
        };
        let give_up = |overrun: Overrun, watch: &Watch| {
            reply(self.line, &Reply::GaveUp(overrun, watch.journal()));
            std::process::exit(0);
        };
        print!("{READY}");
        reply(self.line, &(PROTOCOL, name.to_string()));
        watch_over(&self.guarded, &end_with_parent, &give_up, || {
            while let Ok(Some((name, question))) = self.line.receive::<(String, Box<[u8]>)>() {
                reply(self.line, &Reply::Answer(self.answer(&name, &question)));
            }
        });
        std::process::exit(0)
    }

    fn answer(&self, name: &str, question: &[u8]) -> Result<Box<[u8]>, String> {
        let Some((_, handler)) = self.handlers.iter().find(|(known, _)| *known == name) else {
            return Err(format!("this program cannot answer the question `{name}`"));
        };
        catch_panic(|| handler(self, question)).unwrap_or_else(|panic| Err(panic.detail))
    }
}
