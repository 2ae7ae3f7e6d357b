use std::ops::RangeInclusive;

use parlor_protocol::Face;

/// How often each face came up, beside how often it should.
pub(super) struct Faces {
    what: &'static str,
    values: RangeInclusive<u16>,
    /// In how many equally likely ways a face can come up.
    ways: fn(u16) -> u16,
    drawn: Vec<u16>,
}

impl Faces {
    pub(super) fn new(
        what: &'static str,
        values: RangeInclusive<u16>,
        ways: fn(u16) -> u16,
    ) -> Self {
        Self { what, values, ways, drawn: Vec::new() }
    }

    pub(super) fn see(&mut self, value: u16) {
        self.drawn.push(value);
    }

    pub(super) fn chart(&self) -> Vec<Face> {
        let all_ways = f64::from(self.values.clone().map(self.ways).sum::<u16>());
        let face = |value| {
            let expected = self.drawn.len() as f64 * f64::from((self.ways)(value)) / all_ways;
            let seen = self.drawn.iter().filter(|&&drawn| drawn == value).count() as u32;
            Face { value, seen, expected: (100.0 * expected).round() as u32 }
        };
        self.values.clone().map(face).collect()
    }

    /// The chart in words, if anything was drawn.
    pub(super) fn tell(&self) -> Option<String> {
        let (faces, (low, high)) = (self.chart(), self.values.clone().into_inner());
        let seen: Vec<_> = faces.iter().map(|face| face.seen.to_string()).collect();
        let expected: Vec<_> =
            faces.iter().map(|face| format!("{:.1}", f64::from(face.expected) / 100.0)).collect();
        let expected = match expected.iter().all(|it| *it == expected[0]) {
            true => format!("{} each", expected[0]),
            false => expected.join(" "),
        };
        let told = format!(
            "{} {low} to {high} came {} times (expected: {expected}).",
            self.what,
            seen.join(", ")
        );
        (!self.drawn.is_empty()).then_some(told)
    }
}
