using Shop.Domain;

namespace Shop.Services.Tests;

public class CheckoutTests
{
    private static readonly Product Tea = new("tea", 5, 250);

    [Test]
    public void AddsShipping() => Assert.That(Total(new NoDiscount(), 3), Is.EqualTo(19));

    [Test]
    public void TakesOffAPercentage() => Assert.That(Total(new PercentOff(20), 3), Is.EqualTo(16));

    [Test]
    public void TakesOffTheThirdItem() => Assert.That(Total(new ThreeForTwo(), 3), Is.EqualTo(14));

    [Test]
    public void RefusesMoreThanIsInStock() => Assert.That(Total(new NoDiscount(), 6), Is.Null);

    private static decimal? Total(IDiscount discount, int quantity) =>
        new Checkout(new Stock().Receive(Tea, 5), discount).Price(new Basket().Add(Tea, quantity))?.Total;
}
