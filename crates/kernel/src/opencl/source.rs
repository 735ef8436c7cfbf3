//! Renders a [`Shape`] as OpenCL C 1.2. It needs no device.
//!
//! Invariant: equal shapes give identical text, because the text is the key of the disk cache.
//!
//! Step `n` at position `i` is the variable `s<n>_0`, with `s<n>_1` for an imaginary part. Neighbouring work-items
//! take neighbouring elements, so that a GPU coalesces their loads.

use std::array::from_fn;
use std::cell::RefCell;
use std::fmt::{self, Display};

use super::shape::{Access, Ending, Form, Format, GROUP_SIZE, Shape};
use super::trace::{CType, Traced, Tracer};
use crate::fold::reducer::{CHUNK, LANES, Reducer, State, admit};
use crate::lanes::Integer;
use crate::op::double::from_integer;
use crate::op::{Complex, Operation, Port, Visitor};
use crate::{Flag, Node};

/// Without the second line a compiler may fuse `a * b + c`, and round once where R rounds twice.
const PRAGMAS: &str = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#pragma OPENCL FP_CONTRACT OFF\n";

/// A kernel's text, and how to call it.
pub(super) struct Source {
    pub text: String,
    pub parameters: Vec<Parameter>,
    pub tables: Vec<f64>,
    /// The meaning of each bit in [`Parameter::Raised`].
    pub flags: Vec<(Node, Flag)>,
}

/// A parameter of the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Parameter {
    /// The plan's position at which this launch starts.
    First,
    /// The number of positions in this launch.
    Count,
    Tables,
    /// Words of flag bits, all zero at first.
    Raised,
    Data(Node, Format),
    /// The index of the element at position `First`, or of the first of those that are recycled.
    Offset(Node),
    Period(Node),
    Each(Node),
    /// A part of a scalar, or the start or step of a sequence.
    Number(Node, usize),
    /// A vector, or a fold's accumulators for each chunk.
    Output(usize, Format),
}

pub(super) fn render(shape: &Shape) -> Source {
    let flagging = |&(node, form): &(Node, Form)| match form {
        Form::Apply(op, _) => Some((node, op.flag()?)),
        _ => None,
    };
    let flags = shape.steps.iter().filter_map(flagging).collect();
    let kernel = Kernel { shape, code: Tracer::default(), parameters: RefCell::default(), flags };
    kernel.body();
    let (body, tables) = kernel.code.finish();
    let mut parameters = kernel.parameters.take();
    parameters.extend((!tables.is_empty()).then_some(Parameter::Tables));
    debug_assert!(parameters.len() <= shape.most_parameters());
    let declarations: Vec<_> = parameters.iter().map(|parameter| parameter.declaration()).collect();
    let text = format!("{PRAGMAS}kernel void run(\n    {}) {{\n{body}}}\n", declarations.join(",\n    "));
    Source { text, parameters, tables, flags: kernel.flags }
}

struct Kernel<'s> {
    shape: &'s Shape,
    code: Tracer,
    parameters: RefCell<Vec<Parameter>>,
    flags: Vec<(Node, Flag)>,
}

/// A value to be folded, and its mask if there is one.
type Term<'k> = (Traced<'k, f64>, Option<Traced<'k, i32>>);

/// Writes one line of the kernel.
macro_rules! emit {
    ($kernel:expr, $($format:tt)*) => { $kernel.code.line(format_args!($($format)*)) };
}

impl Kernel<'_> {
    fn body(&self) {
        let flag_words = 0..self.flags.len().div_ceil(32);
        flag_words.clone().for_each(|word| emit!(self, "uint flags{word} = 0;"));
        match self.shape.ending {
            Ending::Store(ref outputs) => self.store(outputs),
            Ending::Reduce { reducer, values, mask, na_rm } => self.reduce(reducer, values, mask, na_rm),
        }
        for word in flag_words {
            emit!(self, "if (flags{word}) atomic_or({} + {word}, flags{word});", self.using(Parameter::Raised));
        }
    }

    /// A work-item takes `width` elements. The last may load and store padding, but does not compute with it.
    fn store(&self, outputs: &[(Node, Format)]) {
        let (width, count) = (self.shape.width, self.using(Parameter::Count));
        emit!(self, "const ulong item = get_global_id(0);");
        emit!(self, "if (item * {width} >= {count}) return;");
        self.load_aligned("item");
        for (index, &(_, format)) in outputs.iter().enumerate() {
            emit!(self, "{} out{index}[{}] = {{0}};", part_type(format), width * format.parts());
        }
        self.code.block(format_args!("for (uint k = 0; k < {width}; k++)"), || {
            emit!(self, "const ulong i = item * {width} + k;");
            self.code.block(format_args!("if (i < {count})"), || {
                self.steps("k");
                for (index, &(root, format)) in outputs.iter().enumerate() {
                    let parts = format.parts();
                    (0..parts).for_each(|part| emit!(self, "out{index}[k * {parts} + {part}] = {};", Step(root, part)));
                }
            });
        });
        for (index, &(_, format)) in outputs.iter().enumerate() {
            let (output, ty) = (self.using(Parameter::Output(index, format)), part_type(format));
            match width * format.parts() {
                1 => emit!(self, "{output}[item] = out{index}[0];"),
                n => emit!(self, "((global {ty}{n} *){output})[item] = vload{n}(0, out{index});"),
            }
        }
    }

    /// Work-items past the end take no element, but must still reach every barrier.
    fn reduce(&self, reducer: Reducer, values: Node, mask: Option<Node>, na_rm: bool) {
        let (code, count, width) = (&self.code, self.using(Parameter::Count), reducer.width());
        let per_chunk = if self.shape.is_staged { "get_local_size(0)".into() } else { LANES.to_string() };
        emit!(self, "local double shared[{width}][{GROUP_SIZE}];");
        emit!(self, "const uint per_chunk = {per_chunk}, slot = get_local_id(0), lane = slot % per_chunk;");
        emit!(self, "const ulong chunk = get_global_id(0) / per_chunk, begin = chunk * {CHUNK};");
        emit!(self, "const uint size = begin < {count} ? min({count} - begin, {CHUNK}UL) : 0;");
        let state: State<Traced<f64>> = reducer.start().map(|start| code.define(start.literal()));
        let update = |new: State<Traced<f64>>| code.assign(&state[..width], &new[..width]);
        let share = || (0..width).for_each(|index| emit!(self, "shared[{index}][slot] = {};", state[index]));
        let absorb = |(x, mask)| update(reducer.absorb(state, admit(x, mask, na_rm)));
        let term = |place: &str| {
            emit!(self, "const ulong i = begin + {place};");
            self.load_aligned("i");
            self.steps("0");
            let x = match self.format(values) {
                Format::Int => from_integer(code.define::<i32>(Step(values, 0))),
                _ => code.define(Step(values, 0)),
            };
            (x, mask.map(|mask| code.define(Step(mask, 0))))
        };
        if self.shape.is_staged {
            self.fold_in_stages(term, absorb);
        } else {
            if self.shape.is_light() {
                // Keeps several loads in flight.
                emit!(self, "#pragma unroll 8");
            }
            code.block(format_args!("for (uint j = lane; j < size; j += {LANES})"), || absorb(term("j")));
        }

        code.block(format_args!("for (uint apart = {LANES} / 2; apart > 0; apart /= 2)"), || {
            code.block("if (lane >= apart && lane < 2 * apart)", share);
            emit!(self, "barrier(CLK_LOCAL_MEM_FENCE);");
            code.block("if (lane < apart)", || {
                let shared = |index: usize| code.define(format_args!("shared[{index}][slot + apart]"));
                update(reducer.merge(state, from_fn(|index| if index < width { shared(index) } else { state[index] })));
            });
        });
        let output = self.using(Parameter::Output(0, Format::Double));
        code.block("if (lane == 0 && size > 0)", || {
            (0..width).for_each(|index| emit!(self, "{output}[chunk * {width} + {index}] = {};", state[index]));
        });
    }

    /// Every work-item computes one term into local memory, and then the lanes absorb them in the usual order.
    fn fold_in_stages<'k>(&'k self, term: impl Fn(&str) -> Term<'k>, absorb: impl Fn(Term<'k>)) {
        let code = &self.code;
        emit!(self, "local double values[{GROUP_SIZE}];");
        emit!(self, "local int masks[{GROUP_SIZE}];");
        code.block("for (uint stage = 0; stage < size; stage += per_chunk)", || {
            let has_mask = code.block("if (stage + slot < size)", || {
                let (x, mask) = term("stage + slot");
                emit!(self, "values[slot] = {x};");
                mask.inspect(|mask| emit!(self, "masks[slot] = {mask};")).is_some()
            });
            emit!(self, "barrier(CLK_LOCAL_MEM_FENCE);");
            emit!(self, "const uint staged = slot < {LANES} ? min(per_chunk, size - stage) : 0;");
            code.block(format_args!("for (uint j = slot; j < staged; j += {LANES})"), || {
                absorb((code.define("values[j]"), has_mask.then(|| code.define("masks[j]"))));
            });
            emit!(self, "barrier(CLK_LOCAL_MEM_FENCE);");
        });
    }

    /// Loads the `group`th run of `width` elements from each aligned input, as one vector.
    fn load_aligned(&self, group: &str) {
        for &(node, form) in &self.shape.steps {
            let Form::Load(format, Access::Aligned) = form else { continue };
            let (data, offset) = (self.using(Parameter::Data(node, format)), self.using(Parameter::Offset(node)));
            let (ty, parts, array) = (part_type(format), format.parts(), node.index());
            match self.shape.width * parts {
                1 => emit!(self, "{ty} in{array}[1] = {{{data}[{offset} + {group}]}};"),
                n => {
                    // Not `vload`, which promises no alignment and so becomes several narrow loads.
                    let vector = format_args!("((global const {ty}{n} *)({data} + {offset} * {parts}))[{group}]");
                    emit!(self, "{ty} in{array}[{n}];");
                    emit!(self, "vstore{n}({vector}, 0, in{array});");
                }
            }
        }
    }

    /// Computes every step at position `i`, which is element `k` of what was last loaded.
    fn steps(&self, k: &str) {
        for &(node, form) in &self.shape.steps {
            let number = |format, part| match format {
                Format::Int => format!("as_int((uint){})", self.using(Parameter::Number(node, part))),
                _ => format!("as_double({})", self.using(Parameter::Number(node, part))),
            };
            match form {
                Form::Load(format, Access::Aligned) => {
                    self.bind(node, format, |part| format!("in{}[{k} * {} + {part}]", node.index(), format.parts()));
                }
                Form::Load(format, access) => {
                    let (data, index) = (self.using(Parameter::Data(node, format)), self.index(node, access));
                    self.bind(node, format, |part| format!("{data}[{index} * {} + {part}]", format.parts()));
                }
                Form::Sequence(format @ Format::Int, access) => {
                    let [start, step] = from_fn(|part| self.code.define::<i32>(number(format, part)));
                    let index = self.code.define(format_args!("as_int((uint){})", self.index(node, access)));
                    self.bind(node, format, |_| start.wrapping_add(step.wrapping_mul(index)));
                }
                Form::Sequence(format, access) => {
                    let [start, step] = from_fn(|part| self.code.define::<f64>(number(format, part)));
                    self.bind(node, format, |_| start + step * self.code.define::<f64>(self.index(node, access)));
                }
                Form::Number(format) => self.bind(node, format, |part| number(format, part)),
                Form::Apply(op, operands) => {
                    op.visit(Application { kernel: self, node, operands })
                        .expect("a plan holds only rows of the table");
                }
            }
        }
    }

    /// The index of the element that `node` reads at position `i`.
    fn index(&self, node: Node, access: Access) -> Traced<'_, u64> {
        let offset = self.using(Parameter::Offset(node));
        if access != Access::Recycled {
            return self.code.define(format_args!("{offset} + i"));
        }
        let [first, each, period] =
            [Parameter::First, Parameter::Each(node), Parameter::Period(node)].map(|parameter| self.using(parameter));
        self.code.define(format_args!("{offset} + ({first} + i) / {each} % {period}"))
    }

    /// Declares the variables of a step. Single precision is widened here, and rounded to nearest when stored.
    fn bind<V: Display>(&self, node: Node, format: Format, value: impl Fn(usize) -> V) {
        let ty = if format == Format::Int { "int" } else { "double" };
        (0..format.parts()).for_each(|part| emit!(self, "const {ty} {} = {};", Step(node, part), value(part)));
    }

    fn format(&self, node: Node) -> Format {
        match self.shape.steps.iter().find(|step| step.0 == node).expect("a shape has its ending's steps").1 {
            Form::Load(format, _) | Form::Sequence(format, _) | Form::Number(format) => format,
            Form::Apply(op, _) => op.signature().expect("a plan holds only rows of the table").result.into(),
        }
    }

    /// Adds `parameter` to the kernel's signature, unless it is there.
    fn using(&self, parameter: Parameter) -> Parameter {
        let mut parameters = self.parameters.borrow_mut();
        if !parameters.contains(&parameter) {
            parameters.push(parameter);
        }
        parameter
    }
}

/// One step's use of a row of the table of operations.
struct Application<'k> {
    kernel: &'k Kernel<'k>,
    node: Node,
    operands: [Node; 3],
}

impl Visitor for Application<'_> {
    type Output = ();

    fn visit<O: Operation>(mut self) {
        O::apply(&mut self);
    }
}

impl<'k> Port<Traced<'k, f64>> for Application<'k> {
    fn int(&self, operand: usize) -> Traced<'k, i32> {
        self.kernel.code.define(Step(self.operands[operand], 0))
    }

    fn double(&self, operand: usize) -> Traced<'k, f64> {
        self.kernel.code.define(Step(self.operands[operand], 0))
    }

    fn complex(&self, operand: usize) -> Complex<Traced<'k, f64>> {
        Complex { re: self.double(operand), im: self.kernel.code.define(Step(self.operands[operand], 1)) }
    }

    fn put_int(&mut self, result: Traced<'k, i32>) {
        self.kernel.bind(self.node, Format::Int, |_| result);
    }

    fn put_double(&mut self, result: Traced<'k, f64>) {
        self.kernel.bind(self.node, Format::Double, |_| result);
    }

    fn put_complex(&mut self, result: Complex<Traced<'k, f64>>) {
        self.kernel.bind(self.node, Format::Complex, |part| [result.re, result.im][part]);
    }

    fn flag(&mut self, lanes: Traced<'k, bool>) {
        let bit = self.kernel.flags.partition_point(|&(node, _)| node < self.node);
        emit!(self.kernel, "flags{} |= (uint){lanes} << {};", bit / 32, bit % 32);
    }

    fn flag_int(&mut self, lanes: Traced<'k, bool>) {
        self.flag(lanes);
    }
}

/// The variable that holds one part of a step.
struct Step(Node, usize);

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "s{}_{}", self.0.index(), self.1)
    }
}

fn part_type(format: Format) -> &'static str {
    match format {
        Format::Int => "int",
        Format::Double | Format::Complex => "double",
        Format::Single | Format::ComplexSingle => "float",
    }
}

impl Parameter {
    fn declaration(self) -> String {
        match self {
            Parameter::Tables => format!("global const double *restrict {self}"),
            Parameter::Raised => format!("global uint *{self}"),
            Parameter::Data(_, format) => format!("global const {} *restrict {self}", part_type(format)),
            Parameter::Output(_, format) => format!("global {} *restrict {self}", part_type(format)),
            _ => format!("const ulong {self}"),
        }
    }
}

impl Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Parameter::First => write!(f, "first"),
            Parameter::Count => write!(f, "count"),
            Parameter::Tables => write!(f, "tables"),
            Parameter::Raised => write!(f, "raised"),
            Parameter::Data(node, _) => write!(f, "data{}", node.index()),
            Parameter::Offset(node) => write!(f, "offset{}", node.index()),
            Parameter::Period(node) => write!(f, "period{}", node.index()),
            Parameter::Each(node) => write!(f, "each{}", node.index()),
            Parameter::Number(node, part) => write!(f, "number{}_{part}", node.index()),
            Parameter::Output(index, _) => write!(f, "output{index}"),
        }
    }
}
