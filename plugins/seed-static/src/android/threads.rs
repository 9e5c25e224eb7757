//! Work that is handed to a thread or a queue. It is followed on the spot, since all of it happens before
//! the screen settles.

use crate::machine::{Call, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, MethodId, Traits};

/// A delay, in milliseconds, past which what follows is not the tap's doing.
const LONG_DELAY: i32 = 2000;

impl Machine<'_> {
    pub(super) fn thread(&mut self, call: &Call) -> Option<Value> {
        if call.is_on(Traits::THREAD) {
            return self.plain_thread(call, call.object()?);
        }
        if call.is_on(Traits::ASYNC_TASK) && call.name.starts_with("execute") {
            let task = call.object()?;
            self.call_back(task, "onPreExecute", &[]);
            self.call_back(task, "doInBackground", &[]);
            self.call_back(task, "onPostExecute", &[]);
            return Some(task.into());
        }
        if call.is_on(Traits::HANDLER) {
            return self.handler(call);
        }
        self.launch_coroutine(call)
    }

    fn plain_thread(&mut self, call: &Call, thread: ObjectId) -> Option<Value> {
        match call.name {
            "<init>" if call.target.is_none() => {
                let work = self.argument_of(call, "Ljava/lang/Runnable;")?;
                self.heap.set(thread, Slot::Inner, work);
            }
            "start" => self.run_each(self.heap.get(thread, Slot::Inner).unwrap_or(thread.into()), "run"),
            _ => return None,
        }
        Some(Value::Unknown)
    }

    fn run_each(&mut self, work: Value, method: &str) {
        self.for_each_object(work, |this, work| _ = this.call_back(work, method, &[]));
    }

    fn handler(&mut self, call: &Call) -> Option<Value> {
        let message = match call.name {
            "sendEmptyMessage" | "obtainMessage" => {
                let message = self.heap.allocate(ClassId::OBJECT);
                self.heap.set(message, Slot::Id, call.argument(0));
                message
            }
            "sendMessage" => call.argument(0).object()?,
            _ => return None,
        };
        if let Some(handler) = call.object().filter(|_| call.name != "obtainMessage") {
            for method in self.program.callbacks(self.heap.class(handler), "handleMessage") {
                self.call(method, Some(handler.into()), &[message.into()]);
            }
        }
        Some(message.into())
    }

    /// The methods with which `object` implements the app's interface `ty`.
    pub fn implementations(&self, object: ObjectId, ty: ClassId) -> Vec<MethodId> {
        let program = self.program;
        let required = program[ty].methods.iter().filter(|&&method| !program[method].def.has_code());
        required.filter_map(|&method| program.resolve(self.heap.class(object), program[method].signature)).collect()
    }

    /// `launch`, `withContext` and their like take a suspending lambda, whose body is followed in their place.
    fn launch_coroutine(&mut self, call: &Call) -> Option<Value> {
        let program = self.program;
        let is_builder = call.this.is_none() && call.arguments.len() > 1;
        let body_of = |argument: &Value| {
            let lambda = argument.object().filter(|_| is_builder)?;
            let class = &program[self.heap.class(lambda)];
            let body = class.methods.iter().find(|&&method| program[method].is_coroutine)?;
            // A running coroutine passes itself on as a continuation.
            let is_running = self.stack.iter().any(|site| site.this == *argument);
            (!class.interfaces.is_empty() && !is_running).then_some((lambda, *body))
        };
        let (lambda, body) = call.arguments.iter().find_map(body_of)?;
        self.call_with(body, lambda, &[]);
        Some(Value::Unknown)
    }

    /// The result of a call that has neither a model nor code to follow. It is taken to run the work that it is given.
    pub fn unfollowed(&mut self, call: &Call) -> Value {
        let runs = ["post", "run", "execute", "submit"].iter().any(|prefix| call.name.starts_with(prefix));
        let is_late = call.argument(1).int().is_some_and(|delay| delay > LONG_DELAY);
        if runs && !is_late {
            for (descriptor, method) in [("Ljava/lang/Runnable;", "run"), ("Ljava/util/concurrent/Callable;", "call")] {
                self.run_each(self.argument_of(call, descriptor).into(), method);
            }
        }
        let is_fluent = call.name.starts_with("set") || call.name.starts_with("put") || call.name.starts_with("add");
        let returns_itself = is_fluent && call.traits.intersects(self.program[call.prototype.returns].traits);
        if returns_itself { call.receiver() } else { Value::Unknown }
    }
}
