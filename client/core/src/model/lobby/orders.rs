//! Sending the host's orders, and asking first where one erases something.

use parlor_protocol::{EarlyEnd, Order, Request};
use parlor_view::{Warning, warning_when_typed};

use crate::model::output::{Output, ReplyTo};
use crate::model::party::Party;

#[derive(Default)]
pub(crate) struct Orders {
    /// It waits for a yes or a no.
    held: Option<Order>,
}

pub(crate) enum OrdersInput {
    Give(Order),
    Confirm(bool),
}

impl Orders {
    /// A script cannot be asked, and means what it says.
    pub(crate) fn update(&mut self, input: OrdersInput, party: &Party, out: &mut Output) {
        let can_be_asked = party.is_host() && !party.is_piped();
        let order = match (input, self.held.take()) {
            (OrdersInput::Give(order), _)
                if can_be_asked && warning_when_typed(&order).is_some() =>
            {
                return self.held = Some(order);
            }
            (OrdersInput::Give(Order::EndTournamentEarly(EarlyEnd::Ask)), _)
                if party.is_piped() =>
            {
                Order::EndTournament
            }
            (OrdersInput::Give(order), _) | (OrdersInput::Confirm(true), Some(order)) => order,
            (OrdersInput::Confirm(_), _) => return,
        };
        out.send(party.spokesperson(), Request::Order(order), ReplyTo::Person);
    }

    pub(crate) fn warning(&self) -> Option<Warning> {
        warning_when_typed(self.held.as_ref()?)
    }
}
