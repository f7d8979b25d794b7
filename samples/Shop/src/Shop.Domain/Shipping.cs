namespace Shop.Domain;

public static class Shipping
{
    private const decimal FreeFrom = 50;

    public static decimal Cost(Basket basket) => basket switch
    {
        { Subtotal: >= FreeFrom } => 0,
        { Grams: > 2000 } => 9,
        _ => 4,
    };
}
