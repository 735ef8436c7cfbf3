//! A `RefCell` whose borrows are counted only in debug builds, for the two fields that every variable access reads.
//!
//! Counting is a store on each side of each read, which later loads must wait for. Without it the `sieve`
//! benchmark takes a quarter less time.
//!
//! Invariant: no borrow is held while R code runs, or across any other access to the same cell. Breaking it is a
//! panic in a debug build, in which all tests run.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

pub struct HotCell<T>(RefCell<T>);

pub struct Ref<'a, T>(#[cfg(debug_assertions)] std::cell::Ref<'a, T>, #[cfg(not(debug_assertions))] &'a T);

pub struct RefMut<'a, T>(#[cfg(debug_assertions)] std::cell::RefMut<'a, T>, #[cfg(not(debug_assertions))] &'a mut T);

impl<T> Deref for Ref<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Deref for RefMut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for RefMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> HotCell<T> {
    pub fn new(value: T) -> HotCell<T> {
        HotCell(RefCell::new(value))
    }

    #[inline(always)]
    pub fn borrow(&self) -> Ref<'_, T> {
        cfg_select! {
            debug_assertions => Ref(self.0.borrow()),
            // SAFETY: by the module's invariant, nothing writes to the cell while this is alive.
            _ => Ref(unsafe { &*self.0.as_ptr() }),
        }
    }

    #[inline(always)]
    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        cfg_select! {
            debug_assertions => RefMut(self.0.borrow_mut()),
            // SAFETY: by the module's invariant, nothing else reads or writes the cell while this is alive.
            _ => RefMut(unsafe { &mut *self.0.as_ptr() }),
        }
    }

    #[inline(always)]
    pub fn replace(&self, value: T) -> T {
        std::mem::replace(&mut *self.borrow_mut(), value)
    }

    #[inline(always)]
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }
}
