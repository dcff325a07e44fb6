//! Work that a driver loses gives an error, and never a wrong count.

use super::{
    lossy_driver::{Command, Loss},
    *,
};

/// At depth 4 in this memory it takes every shader, and the last ply has several parts.
const PAWNS: &str = "k7/6pp/8/8/8/8/6PP/K7 w - -";
const CRAMPED_WORDS: usize = 3000;

fn walk(device: &Device, fen: &str, depth: u32, words: usize) -> Result<u128, PerftError> {
    let steps = Steps { device, progress: &Progress::new() };
    let root = Node::new(&position(fen));
    Ok(Walk::new(steps, words, true, &mut drop).count_roots(&[root], depth, 0)?[0])
}

/// The same count runs again and again on one device. So what a lost command leaves in a buffer
/// looks as much as it can like what belongs there.
#[test]
#[ignore = "needs a GPU adapter"]
fn every_command_and_submission_is_lost_in_turn() {
    let adapter = adapter();
    let device = open(&adapter);
    let expected = crate::perft(&position(PAWNS), 4).unwrap();
    let count_with = |loss| {
        device.queue.borrow_mut().driver.plan(loss);
        walk(&device, PAWNS, 4, CRAMPED_WORDS)
    };
    assert_eq!(count_with(None).unwrap(), expected);
    let commands = device.queue.borrow().driver.commands.clone();
    let submissions = device.queue.borrow().driver.submissions;

    let divisible = (0..commands.len()).filter(|&number| commands[number].1 > 1);
    let losses = (0..commands.len())
        .map(Loss::Whole)
        .chain(divisible.map(Loss::End))
        .chain((0..submissions).map(Loss::Submission))
        .chain((0..submissions).map(Loss::Onwards));
    let mut caught = Vec::new();
    for loss in losses {
        let outcome = count_with(Some(loss));
        let lost = device.queue.borrow().driver.lost.clone();
        assert!(!lost.is_empty(), "{loss:?} lost nothing");
        match outcome {
            Err(error) => {
                assert_eq!(error.code(), "gpu_lost", "{loss:?} of {lost:?}: {error}");
                caught.push(lost);
            }
            // A copy is not missed if its words were already there.
            Ok(count) => {
                let is_one_copy = lost.len() == 1 && !matches!(lost[0], Command::Dispatch(_));
                assert!(is_one_copy && count == expected, "{loss:?} of {lost:?} gave {count}");
            }
        }
    }
    let copies = [Command::JobUpload, Command::Upload, Command::ReadBack];
    for kind in Shader::ALL.map(Command::Dispatch).into_iter().chain(copies) {
        assert!(caught.contains(&vec![kind]), "the loss of {kind:?} was never caught");
    }
    assert_eq!(count_with(None).unwrap(), expected);
}

/// Links wait on the host only in a deep count, and a long copy takes many workgroups to check.
#[test]
#[ignore = "needs a GPU adapter"]
fn a_long_copy_that_lacks_one_word_is_an_error() {
    let adapter = adapter();
    let device = open(&adapter);
    let round_trip = |words: &[u32], loss| {
        device.queue.borrow_mut().driver.plan(loss);
        device.start_count()?;
        device.read(&device.upload(words)?)
    };
    let words: Vec<u32> = (0..200_001).collect();
    let others: Vec<u32> = words.iter().map(|word| word + 1).collect();
    for kind in [Command::Upload, Command::ReadBack] {
        assert!(round_trip(&words, None).unwrap() == words);
        let commands = device.queue.borrow().driver.commands.clone();
        let number = commands.iter().position(|&command| command == (kind, words.len())).unwrap();
        let outcome = round_trip(&others, Some(Loss::End(number)));
        assert_eq!(device.queue.borrow().driver.lost, [kind]);
        assert!(matches!(outcome, Err(Fault::Unfinished(_))));
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_thread_that_does_not_finish_is_an_error() {
    let adapter = adapter();
    let reports = "round < job.closing_rounds";
    let device =
        open_changed(&adapter, Shader::Leaves, reports, &format!("{reports} && thread != 77u"));
    assert_eq!(walk(&device, PAWNS, 3, 1 << 18).unwrap_err().code(), "gpu_lost");
}

/// Mesa's software adapter ends this loop early, which would add to the count. Others run it all.
#[test]
#[ignore = "needs a GPU adapter"]
fn a_loop_that_the_driver_cuts_short_gives_no_wrong_count() {
    let adapter = adapter();
    let add = "atomicAdd(&totals[index / job.settings.run], count_moves(board_at(index)));";
    let add_and_take_back = format!(
        "{add} atomicAdd(&totals[0], 70000u);
        for (var round = 0u; round < 70000u; round++) {{ atomicSub(&totals[0], 1u); }}"
    );
    let device = open_changed(&adapter, Shader::Measure, add, &add_and_take_back);
    let outcome = walk(&device, "startpos", 1, 1 << 18).map_err(|error| error.code());
    assert!(matches!(outcome, Ok(20) | Err("gpu_lost")), "{outcome:?}");
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_journal_keeps_no_count_from_lost_work() {
    let adapter = adapter();
    let gpu = Gpu::tested(open(&adapter), 8, true).unwrap();
    let plan = |loss| gpu.device.lock().unwrap().queue.borrow_mut().driver.plan(loss);
    let file = tempfile::NamedTempFile::new().unwrap();
    let open = || Journal::open(file.path(), &Position::startpos(), 5, Kind::Nodes).unwrap();
    let roots: Vec<_> = open().pending().map(|(_, root)| root.clone()).collect();
    let work = Work { roots: &roots, depth: 4, progress: &Progress::new(), is_journalled: true };

    // The first unit is counted alone. The next group loses one of its first submissions.
    plan(None);
    gpu.count_all(&Work { roots: &roots[..1], ..work }, &|_, _| Ok(())).unwrap();
    let first_unit = gpu.device.lock().unwrap().queue.borrow().driver.submissions;
    plan(Some(Loss::Submission(first_unit + 10)));
    let journal = Mutex::new(open());
    let outcome = gpu.count_all(&work, &|unit, count| journal.lock().unwrap().record(unit, count));
    assert_eq!(outcome.unwrap_err().code(), "gpu_lost");
    drop(journal);

    let mut journal = open();
    assert_eq!(journal.finished_units(), 1);
    let tally = Counter::new(Options::new()).unwrap().complete(&mut journal, &Progress::new());
    assert_eq!(tally.unwrap().nodes(), 4_865_609);
}
